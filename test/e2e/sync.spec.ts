import { readdirSync, readFileSync } from 'node:fs';
import { expect } from '@playwright/test';
import { dropFiles, untilSettled } from '../support/desktop';
import { KEY, mockBugzilla } from '../support/mock-bugzilla';
import { serve } from '../support/mock-server';
import { DI, plantedTracker } from '../support/planted';
import { TRACKERS } from '../support/trackers';
import { core, expectAccessible, expectBug, test } from './fixtures';

/** A test machine has no keyring, so Chromium's stand-in cipher passes for one. */
const pretendKeyring = (app) =>
  app.evaluate(({ safeStorage }) => {
    safeStorage.setUsePlainTextEncryption(true);
    safeStorage.getSelectedStorageBackend = () => 'gnome_libsecret';
  });

const openSync = (app) => app.evaluate(({ Menu }) => Menu.getApplicationMenu().getMenuItemById('sync').click());

test('sync, decide and send from the window; the key is kept encrypted, for its own address alone', async ({
  launch,
  home,
}) => {
  const [server, other] = [await mockBugzilla(plantedTracker()), await mockBugzilla([])];
  const { app, page } = await launch();
  await pretendKeyring(app);
  await page.getByRole('button', { name: 'Sync with a tracker' }).click();
  await page.getByLabel('Tracker address').fill(server.url);
  await page.getByLabel('API key').fill(KEY);
  await expectAccessible(page);
  await page.getByRole('button', { name: 'Sync', exact: true }).click();
  await untilSettled(page);
  await core(page, 'decide', { decisions: [{ id: '252', decision: { kind: 'assign', login: DI } }] });

  await app.evaluate(({ Menu }) => Menu.getApplicationMenu().getMenuItemById('send').click());
  await page.getByLabel('Tracker address').fill(other.url);
  await page.getByRole('button', { name: 'Send 1 change' }).click();
  await expect(page.getByRole('dialog')).toContainText('Sending needs an API key');
  await page.getByLabel('Tracker address').fill(server.url);
  await page.getByRole('button', { name: 'Send 1 change' }).click();
  await expect(page.getByRole('row', { name: /252/ })).toContainText('Sent');
  await expectAccessible(page);
  expect(server.find(252).assigned_to).toBe(DI);
  expect(JSON.stringify(other.requests.map(({ headers, query }) => [headers, [...query]]))).not.toContain(KEY);

  await app.close();
  const files = readdirSync(home, { recursive: true, withFileTypes: true }).filter((entry) => entry.isFile());
  expect(files.filter(({ parentPath, name }) => readFileSync(`${parentPath}/${name}`).includes(KEY))).toEqual([]);
});

test("from a Jira bug's address: a first sync that fails opens and resumes, and a mistyped token replaces no good one", async ({
  launch,
}) => {
  const { mock, access, isPage } = await TRACKERS[1].start(9, { pageCap: 3 });
  const { app, page } = await launch();
  const sync = () => page.getByRole('button', { name: 'Sync', exact: true }).click();
  await pretendKeyring(app);
  await page.getByRole('button', { name: 'Sync with a tracker' }).click();
  await page.getByLabel('Tracker address').fill(access.url);
  await page.getByLabel('E-mail').fill(access.email);
  await page.getByLabel('API key').fill(KEY);
  await page.getByRole('button', { name: 'Look up' }).click();
  await expect(page.getByRole('dialog', { name: 'Sync with Jira' })).toContainText(`Connected to ${mock.url}`);
  await expectAccessible(page);
  let pages = 0;
  mock.fault = (request) =>
    isPage(request) && ++pages === 2 ? { status: 302, headers: { Location: '/login' } } : undefined;
  await sync();
  await expect(page.getByRole('alert')).toContainText('redirects');
  await expectBug(page, 'QU-9');

  await openSync(app);
  await page.getByLabel('API key').fill('mistyped');
  await sync();
  await expect(page.getByRole('alert')).toContainText('refused the token');
  await openSync(app);
  await sync();
  await expect(page.getByText('6 new')).toBeVisible();
  expect(await core(page, 'recentProjects')).toMatchObject([{ name: 'QU' }]);
});

test("goes through the system's proxy, shows a server that hangs, and cancels at once", async ({ launch }) => {
  const server = await mockBugzilla(plantedTracker({ fixed: 20 }));
  const proxy = await serve({}, async (request) => ({ body: await (await server.respond(request)).json() }));
  const { app, page } = await launch({ args: [`--proxy-server=${proxy.origin}`] });
  await core(page, 'startSync', { source: { url: 'http://bugs.invalid/' } });
  await expect(page.getByText('32 new')).toBeVisible();
  proxy.fault = () => 'hang';
  await openSync(app);
  await page.getByRole('button', { name: 'Sync', exact: true }).click();
  await expect(page.getByText('bugs.invalid is not answering')).toBeVisible({ timeout: 10_000 });
  await page.getByRole('button', { name: 'Cancel' }).first().click();
  await expect(page.getByText('bugs.invalid is not answering')).toBeHidden({ timeout: 2000 });
});

test("the lead corrects a word of the tracker's from the import's report", async ({ launch, exportOf }) => {
  const bugs = plantedTracker({ fixed: 40 });
  bugs[0].resolution = 'LANE_SEVEN';
  const { page } = await launch();
  await dropFiles(page, [exportOf(bugs)]);
  await page.getByRole('button', { name: 'tracker words' }).click();
  await page.getByLabel('Meaning of the resolution LANE_SEVEN').selectOption('Fixed');
  await expect(page.getByRole('row', { name: /LANE_SEVEN/ })).toContainText('A lead');
  await expectAccessible(page);
  expect((await core(page, 'bug', { id: '1' })).outcome).toBe('fixed');
});
