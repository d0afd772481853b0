import { readdirSync, readFileSync } from 'node:fs';
import { expect } from '@playwright/test';
import { untilSettled } from '../support/desktop';
import { KEY, mockBugzilla } from '../support/mock-bugzilla';
import { DI, plantedTracker } from '../support/planted';
import { expectAccessible, expectBug, test } from './fixtures';

test('sync, decide and send from the window; the key is kept encrypted, for its own address alone', async ({
  launch,
  home,
}) => {
  const [server, other] = [await mockBugzilla(plantedTracker()), await mockBugzilla([])];
  const { app, page } = await launch();
  // A test machine has no keyring, so Chromium's stand-in cipher passes for one.
  await app.evaluate(({ safeStorage }) => {
    safeStorage.setUsePlainTextEncryption(true);
    safeStorage.getSelectedStorageBackend = () => 'gnome_libsecret';
  });
  await page.getByRole('button', { name: 'Sync with a tracker' }).click();
  await page.getByLabel('Tracker address').fill(server.url);
  await page.getByLabel('API key').fill(KEY);
  await expectAccessible(page);
  await page.getByRole('button', { name: 'Sync', exact: true }).click();
  await untilSettled(page);
  await page.keyboard.press('1');
  await expectBug(page, 251);

  await app.evaluate(({ Menu }) => Menu.getApplicationMenu().getMenuItemById('send').click());
  await page.getByLabel('Tracker address').fill(other.url);
  await page.getByRole('button', { name: 'Send 1 change' }).click();
  await expect(page.getByRole('dialog')).toContainText('Sending needs an API key');
  await page.getByLabel('Tracker address').fill(server.url);
  await page.getByRole('button', { name: 'Send 1 change' }).click();
  await expect(page.getByRole('row', { name: /252/ })).toContainText('Sent');
  await expectAccessible(page);
  expect([server.find(252).assigned_to, other.requests]).toEqual([DI, []]);

  await app.close();
  const files = readdirSync(home, { recursive: true, withFileTypes: true }).filter((entry) => entry.isFile());
  expect(files.filter(({ parentPath, name }) => readFileSync(`${parentPath}/${name}`).includes(KEY))).toEqual([]);
});
