import { writeFileSync } from 'node:fs';
import { expect } from '@playwright/test';
import { dropFiles, untilSettled } from '../support/desktop';
import { DI, plantedTracker } from '../support/planted';
import { startServing } from '../support/server';
import { hasSharedData, NO_SHARED_DATA, sharedPath } from '../support/shared-data';
import { candidates, expectBug, runCommand, test, trainAndCompareHeatmaps } from './fixtures';

test('drop an export, train Atten-CRNN, and see two developers with two heatmaps', async ({ meeting }) => {
  const bugs = plantedTracker({ fixed: 120 });
  const { page, queue } = await meeting(bugs);
  await expect(page.getByText('Read 132 bugs: 132 new')).toBeVisible();
  await expect(page.getByText(/Networks train on (Native TensorFlow|WebAssembly|WebGPU)/)).toBeVisible({
    timeout: 30_000,
  });
  await trainAndCompareHeatmaps(page, 180_000);
  await expect(candidates(page).first()).toContainText(bugs[queue[0] - 1].owner);
});

test('the same on a real export', async ({ launch }) => {
  test.skip(!hasSharedData, NO_SHARED_DATA);
  test.skip(!process.env.WHOFIX_SLOW_TESTS, 'it takes minutes; set WHOFIX_SLOW_TESTS=1');
  test.setTimeout(900_000);
  const { page } = await launch();
  await dropFiles(page, [sharedPath('data/native/qooxdoo.xml.gz')]);
  await expect(page.getByText('Read 9,252 bugs')).toBeVisible();
  await trainAndCompareHeatmaps(page, 800_000);
  await expect(candidates(page).filter({ hasText: 'Unassigned' })).toHaveCount(0);
});

test('training can be cancelled, or can crash, and the window carries on', async ({ meeting }) => {
  const { app, page, queue } = await meeting(plantedTracker({ fixed: 600 }));
  const training = page.getByRole('progressbar', { name: 'Training Atten-CRNN' });
  await runCommand(page, 'Train Atten-CRNN');
  await expect(page.getByRole('contentinfo')).toContainText('left');
  await page.keyboard.press('j');
  await expectBug(page, queue[1]);
  await page.getByRole('contentinfo').getByRole('button', { name: 'Cancel' }).click();
  await expect(training).toHaveCount(0);

  await runCommand(page, 'Train Atten-CRNN');
  await expect(page.getByRole('contentinfo')).toContainText('left');
  await app.evaluate(({ app: own }) =>
    own
      .getAppMetrics()
      .filter(({ name }) => name === 'Whofix compute')
      .map(({ pid }) => process.kill(pid, 'SIGKILL')),
  );
  await expect(page.getByRole('alert')).toContainText('stopped unexpectedly');
  await page.keyboard.press('j');
  await expectBug(page, queue[2]);
});

test('a bad file gets a message, and a pasted report gets a ranking', async ({ launch, home, exportOf }) => {
  const { page } = await launch();
  writeFileSync(`${home}/login.xml`, '<html><title>Log in</title></html>');
  await dropFiles(page, [`${home}/login.xml`]);
  await expect(page.getByRole('alert')).toContainText('login.xml is a web page, not an export');
  await dropFiles(page, [exportOf(plantedTracker())]);
  await untilSettled(page);
  await page.keyboard.press('n');
  await page.getByRole('textbox', { name: 'Summary' }).fill('The violin loses its tempo');
  await expect(page.getByRole('dialog').locator('button[aria-pressed]').first()).toContainText(DI);
  await expect(page.getByRole('dialog').locator('mark')).toHaveText(['violin', 'tempo']);
});

test('a browser gets the same interface from serve', async ({ launch, home, exportOf }) => {
  const server = await startServing(['bin/whofix.js', 'serve'], { WHOFIX_HOME: home });
  try {
    // A bare window with no bridge is a browser, and spares the tests a second download.
    writeFileSync(
      `${home}/browser.cjs`,
      `const { app, BrowserWindow } = require('electron'); app.whenReady().then(() => new BrowserWindow().loadURL('${server.url}'));`,
    );
    const { app, page } = await launch({ entry: `${home}/browser.cjs` });
    await dropFiles(page, [exportOf(plantedTracker())]);
    await untilSettled(page);
    await page.keyboard.type('/252\n');
    await expectBug(page, 252);
    await expect(candidates(page).first()).toContainText(DI);
    await page.keyboard.press('1');
    await expect(page.getByRole('contentinfo')).toContainText(`252: Assign to ${DI}`);
    await app.close();
  } finally {
    server.stop();
  }
});
