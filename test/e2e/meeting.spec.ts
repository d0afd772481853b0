import { readFileSync } from 'node:fs';
import { expect } from '@playwright/test';
import { dropFiles, untilSettled } from '../support/desktop';
import { ADA, BO, CY, DI, later, plantedTracker, restBug } from '../support/planted';
import { candidates, expectAccessible, expectBug, pick, test } from './fixtures';

const tracker = plantedTracker({ open: 20 });

async function logOf(page) {
  await page.keyboard.press('Control+4');
  await expect(page.getByRole('heading', { name: 'Log' })).toBeVisible();
  return page.locator('tbody td:last-child');
}

test('a whole meeting by keyboard survives a restart and a re-import, undo included', async ({
  launch,
  exportOf,
  home,
}) => {
  let { app, page } = await launch();
  await dropFiles(page, [exportOf(tracker)]);
  await untilSettled(page);
  await expectBug(page, 260);

  // No waiting between these: each key must still land on its own bug.
  await page.keyboard.type('11our');
  await expectBug(page, 255);
  for (const [key, text] of [
    ['a', 'bo'],
    ['q', 'cy'],
    ['c', 'di'],
    ['i', 'steps'],
    ['d', '12'],
    ['w', 'wont: By design'],
    ['m', 'gen'],
    ['p', 'P1'],
    ['t', '2.0'],
    ['h', 'new'],
  ]) {
    await pick(page, key, text);
    // An edit is no outcome, so its bug stays on show.
    if ('cmpt'.includes(key)) await page.keyboard.press('j');
  }
  await expectBug(page, 245);
  await page.keyboard.type('xjxu');
  await expectBug(page, 243);
  await page.keyboard.press('b');
  await expect(page.getByRole('button', { name: /^Assign \d bug/ })).toBeFocused();
  await page.keyboard.press('Enter');
  await expect(page.getByText("This meeting's queue is empty")).toBeVisible();
  await page.keyboard.press('z');
  await expect(page.getByText('3 selected')).toBeVisible();

  const steps = [
    '3 bugs: 3 decisions (undone)',
    '2 bugs: Leave unassigned',
    '246: Snooze until new activity',
    '247: Set milestone to 2.0',
    '248: Set priority to P1',
    '249: Move to Quill › General',
    '250: Close as WONTFIX',
    '251: Duplicate of 12',
    '252: Needs information',
    `253: CC ${DI}`,
    `254: Ask ${CY}`,
    `255: Assign to ${BO}`,
    '256: Assign to quinn@example.org',
    '257: Leave unassigned',
    '258: Keep the owner',
    `259: Assign to ${CY}`,
    `260: Assign to ${DI}`,
  ];
  await expect(await logOf(page)).toHaveText(steps);

  await app.close();
  ({ app, page } = await launch());
  await page.getByRole('button', { name: /^quill/ }).click();
  await expectBug(page, 243);
  await dropFiles(page, [exportOf([...tracker, later(tracker[259], { assigned_to: ADA })])]);
  await expect(page.getByText(/1 updated, 10 decided but never applied, 1 in conflict/)).toBeVisible();
  await expect(await logOf(page)).toHaveText(steps);
  await page.keyboard.press('Shift+Z');
  await expect(page.locator('tbody td:last-child').first()).toHaveText('3 bugs: 3 decisions');

  await page.keyboard.press('Control+1');
  await pick(page, 'g', 'conflicts');
  await expect(page.getByText(`The tracker has since set the assignee to ${ADA}.`)).toBeVisible();

  await app.evaluate(
    ({ session }, path) => session.defaultSession.once('will-download', (_event, item) => item.setSavePath(path)),
    `${home}/minutes.md`,
  );
  await app.evaluate(({ Menu }) => Menu.getApplicationMenu().getMenuItemById('export').click());
  await page.getByRole('button', { name: 'Save minutes' }).click();
  await expect(() => expect(readFileSync(`${home}/minutes.md`, 'utf8')).toContain('20 decisions.')).toPass();

  await page.keyboard.press('Escape');
  await expect(page.getByRole('dialog')).toBeHidden();
  await page.keyboard.type('z'.repeat(steps.length));
  await pick(page, 'g', 'this meeting');
  await expect(page.getByRole('region', { name: 'Queue' }).getByRole('status')).toHaveText('19 bugs');
});

test('a bug whose text is HTML, a script or a formula stays text everywhere', async ({ launch, exportOf }) => {
  const markup = '<img src=x onerror="window.ran=1"><script>window.ran=1</script>=1+1';
  const hostile = {
    summary: markup,
    description: markup,
    component: markup,
    priority: markup,
    assigned_to_detail: { real_name: markup },
  };
  const bugs = tracker.map((bug) => (bug.assigned_to === ADA ? { ...bug, ...hostile } : bug));
  const { page } = await launch();
  await dropFiles(page, [
    exportOf([
      ...bugs,
      restBug(261, { ...hostile, assigned_to_detail: null, comments: [{ creator: ADA, text: markup }] }),
    ]),
  ]);
  await untilSettled(page);
  await expect(page.getByRole('article').getByRole('heading')).toHaveText(markup);
  await expect(candidates(page).first()).toContainText(markup);
  await page.keyboard.press('1');
  for (const key of ['Control+2', 'Control+4']) {
    await page.keyboard.press(key);
    await expect(page.getByRole('table')).toContainText(markup);
    expect(await page.locator('#root script, img[src="x"]').count()).toBe(0);
  }
  expect(await page.evaluate(() => [window.ran, window.require, window.process, Object.keys(window.whofix)])).toEqual([
    undefined,
    undefined,
    undefined,
    ['call', 'pickFiles', 'openLog', 'pathOf', 'onCommand'],
  ]);
});

test('the team can be edited from its screen', async ({ launch, exportOf }) => {
  const { page } = await launch();
  await dropFiles(page, [exportOf(tracker)]);
  await untilSettled(page);
  await page.keyboard.press('Control+2');
  await page.getByRole('button', { name: `Edit ${DI}` }).click();
  await page.getByLabel('Has left the team').check();
  await page.getByRole('button', { name: 'Save' }).click();
  await page.getByRole('tab', { name: 'Rules' }).click();
  await page.getByRole('combobox', { name: 'this person' }).fill('bo');
  await page.getByRole('option', { name: BO }).click();
  await page.getByLabel('when the text has').fill(tracker[259].summary);
  await page.getByRole('button', { name: 'Add the rule' }).click();
  await expect(page.getByRole('table')).toContainText(`Always ${BO}`);
  await page.keyboard.press('Control+1');
  await expect(candidates(page).first()).toContainText(BO);
  await expect(page.getByRole('region', { name: 'Suggestions' })).toContainText(`${DI} has left.`);
});

test('axe finds nothing serious on any screen, light or dark', async ({ launch }) => {
  const { page } = await launch();
  await page.getByRole('heading', { name: 'Whofix' }).waitFor();
  await expectAccessible(page);
  await page.getByText('Try the invented sample').click();
  await untilSettled(page);
  await page.keyboard.type('1x');
  await expectBug(page, 1499);
  await expect(candidates(page).first()).toBeVisible();
  await expectAccessible(page);
  for (const key of ['a', 'b', 'f', 'n', '?', 'Control+k', 'Control+e', 'Control+,']) {
    await page.keyboard.press(key);
    await expect(page.getByRole('dialog')).toBeVisible();
    await expectAccessible(page);
    await page.keyboard.press('Escape');
    await expect(page.getByRole('dialog')).toBeHidden();
  }
  await page.keyboard.press('Control+2');
  for (const name of ['People', 'Rules', 'Accounts', 'Components']) {
    await page.getByRole('tab', { name }).click();
    await expectAccessible(page);
  }
  await page.keyboard.press('Control+3');
  await page.getByRole('button', { name: 'Measure' }).click();
  await expect(page.getByRole('figure')).toHaveCount(6, { timeout: 120_000 });
  await expectAccessible(page);
  await logOf(page);
  await expectAccessible(page);
});
