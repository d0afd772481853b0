import { _electron, expect } from '@playwright/test';
import { ELECTRON_FLAGS } from '../../scripts/electron-runtime';

/** Starts the built app in real Electron, keeping everything it writes under `home`. */
export async function launchDesktop(home, { args = [], entry = '.', env = {}, size = [1280, 720] } = {}) {
  const app = await _electron.launch({
    executablePath: process.env.WHOFIX_ELECTRON,
    args: [entry, ...ELECTRON_FLAGS, ...args],
    env: { ...process.env, WHOFIX_HOME: home, WHOFIX_USER: 'lead', ...env },
  });
  const page = await app.firstWindow();
  const errors = [];
  page.on('pageerror', (error) => errors.push(error.message));
  page.on('console', (message) => message.type() === 'error' && errors.push(message.text()));
  await app.evaluate(
    ({ BrowserWindow }, [width, height]) => BrowserWindow.getAllWindows()[0].setContentSize(width, height),
    size,
  );
  return { app, page, errors };
}

/** Drags files from the disk over the window, as the system does, until it offers to take them. Gives the drop. */
export async function dragFiles(page, files) {
  await page.getByRole('main').waitFor();
  const devtools = await page.context().newCDPSession(page);
  const data = { items: [], files, dragOperationsMask: 1 };
  const send = (type, y = 300) => devtools.send('Input.dispatchDragEvent', { type, x: 400, y, data });
  await send('dragEnter');
  await expect(async () => {
    await send('dragOver');
    await page.getByText(/^Drop to /).waitFor({ timeout: 500 });
  }).toPass({ timeout: 20_000 });
  // A hand lets go while it moves, over some other element.
  return () => send('drop', 10).then(() => devtools.detach());
}

export const dropFiles = async (page, files) => (await dragFiles(page, files))();

/** Waits until Fusion is trained and the core has nothing left to do. */
export async function untilSettled(page, timeout = 120_000) {
  await page.getByRole('button', { name: 'Models: Fusion in use' }).waitFor({ timeout });
  await page.getByRole('contentinfo').getByRole('progressbar').first().waitFor({ state: 'detached', timeout });
}
