import { existsSync } from 'node:fs';
import { chromium, expect } from '@playwright/test';
import { ELECTRON_FLAGS } from '../../scripts/electron-runtime';
import { dropFiles, untilSettled } from '../support/desktop';
import { historyOf, trained } from '../support/history';
import { plantedTracker } from '../support/planted';
import { startServing } from '../support/server';
import { expectAccessible, test } from './fixtures';

const CHROMIUM = '/usr/bin/chromium';

test("the compute window's page learns in Chromium's WebGPU what the CPU does", async ({ home }) => {
  test.skip(!existsSync(CHROMIUM) && !process.env.WHOFIX_REQUIRE_BACKENDS, `there is no ${CHROMIUM}`);
  const history = historyOf(plantedTracker({ fixed: 40 }));
  const options = { width: 8, epochs: 1, seed: 1 };
  const server = await startServing(['bin/whofix.js', 'serve'], { WHOFIX_HOME: home });
  const browser = await chromium.launch({
    executablePath: CHROMIUM,
    args: ['--enable-unsafe-webgpu', '--use-webgpu-adapter=swiftshader', ...ELECTRON_FLAGS],
  });
  try {
    const page = await browser.newPage();
    await page.goto(`${server.url.origin}/compute.html`);
    const { backend, arrays } = await page.evaluate(
      (input) =>
        new Promise((resolve, reject) => {
          const { port1, port2 } = new MessageChannel();
          port1.onmessage = ({ data: { type, output, error, notice } }) => {
            if (error ?? notice) reject(new Error(error ?? notice));
            if (type === 'done') resolve({ backend: output.summary.backend, arrays: output.data.arrays });
          };
          postMessage('whofix:compute-port', '*', [port2]);
          port1.postMessage({ type: 'start', name: 'train', input });
        }),
      { ...options, history, model: 'atten-crnn', backend: 'webgpu' },
    );
    expect(backend).toBe('webgpu');
    // These hold every layer's weights after an epoch, and the held-out bugs' probabilities.
    for (const [name, values] of Object.entries((await trained('atten-crnn', history, options)).data.arrays))
      expect(Math.max(0, ...values.map((value, n) => Math.abs(value - arrays[name][n]))), name).toBeLessThan(2e-3);
  } finally {
    await browser.close();
    server.stop();
  }
});

test('Settings shows what each back end found, and the hidden window goes when its work is done', async ({
  launch,
  exportOf,
}) => {
  const { app, page } = await launch();
  await dropFiles(page, [exportOf(plantedTracker({ fixed: 60 }))]);
  await untilSettled(page);
  await page.keyboard.press('Control+,');
  await page.getByRole('button', { name: 'Check the GPU and CPU' }).click();
  await expect(page.getByRole('row', { name: /^WebGPU/ })).toContainText(
    /no adapter was found|is software|It runs on/,
    { timeout: 120_000 },
  );
  await expect(page.getByRole('row', { name: /^WebAssembly/ })).toContainText(/It loads\.\d+/);
  await expectAccessible(page);
  await expect.poll(() => app.evaluate(({ BrowserWindow }) => BrowserWindow.getAllWindows().length)).toBe(1);
});
