import { expect } from '@playwright/test';
import { dropFiles, untilSettled } from '../support/desktop';
import { ADA, BO, CY, DI, later, plantedTracker, restBug } from '../support/planted';
import { candidates, expectBug, expectQueueSize, pick, saveMinutes, test } from './fixtures';

const tracker = plantedTracker({ open: 20 });

async function logOf(page) {
  await page.keyboard.press('Control+4');
  await expect(page.getByRole('heading', { name: 'Log' })).toBeVisible();
  return page.locator('tbody td:last-child');
}

test('a whole meeting by keyboard survives a restart and a re-import, undo included', async ({
  meeting,
  launch,
  exportOf,
  home,
}) => {
  let { app, page, queue } = await meeting(tracker);
  const bugAt = (n) => tracker[queue[n] - 1];

  // No waiting between these: each key must still land on its own bug.
  await page.keyboard.type('\n1our');
  await expectBug(page, queue[5]);
  for (const [key, text] of [
    ['c', 'di'],
    ['m', 'gen'],
    ['p', 'P1'],
    ['t', '2.0'],
    ['a', 'bo'],
    ['q', 'cy'],
    ['i', 'steps'],
    ['d', '12'],
    ['w', 'wont: By design'],
    ['h', 'new'],
  ])
    await pick(page, key, text);
  await expectBug(page, queue[11]);
  await page.keyboard.type('xjxu');
  await expectBug(page, queue[13]);
  await page.keyboard.press('Shift+X');
  await page.keyboard.press('Enter');
  await expect(page.getByRole('button', { name: 'Take 7 steps' })).toBeFocused();
  await page.keyboard.press('Enter');
  await expect(page.getByText("This meeting's queue is empty")).toBeVisible();
  await page.keyboard.press('z');
  await expect(page.getByText('7 selected')).toBeVisible();

  const steps = [
    /^7 bugs: .*\(undone\)$/,
    '2 bugs: Leave unassigned',
    `${queue[10]}: Snooze until new activity`,
    `${queue[9]}: Close as WONTFIX`,
    `${queue[8]}: Duplicate of 12`,
    `${queue[7]}: Needs information`,
    `${queue[6]}: Ask ${CY}`,
    `${queue[5]}: Assign to ${BO}`,
    `${queue[5]}: Set milestone to 2.0`,
    `${queue[5]}: Set priority to P1`,
    `${queue[5]}: Move to Quill › General`,
    `${queue[5]}: CC ${DI}`,
    `${queue[4]}: Assign to quinn@example.org`,
    `${queue[3]}: Leave unassigned`,
    `${queue[2]}: Keep the owner`,
    `${queue[1]}: Assign to ${bugAt(1).owner}`,
    `${queue[0]}: Assign to ${bugAt(0).owner}`,
  ];
  await expect(await logOf(page)).toHaveText(steps);

  await app.close();
  ({ app, page } = await launch());
  await page.getByRole('button', { name: /^quill/ }).click();
  await expectQueueSize(page, '7 bugs');
  await dropFiles(page, [exportOf([...tracker, later(bugAt(5), { assigned_to: ADA })])]);
  await expect(page.getByText(/1 updated, .* 1 in conflict/)).toBeVisible();
  await expect(await logOf(page)).toHaveText(steps);
  await page.keyboard.press('Shift+Z');
  await expect(page.locator('tbody td:last-child').first()).toHaveText(/^7 bugs: [^(]*$/);

  await page.keyboard.press('Control+1');
  await pick(page, 'g', 'conflicts');
  await expect(page.getByRole('region', { name: 'Standing' })).toContainText(new RegExp(`Assign to ${BO}.*${ADA}`));

  await app.evaluate(({ Menu }) => Menu.getApplicationMenu().getMenuItemById('export').click());
  expect(await saveMinutes(app, page, home)).toContain('24 decisions.');
  await page.keyboard.press('Escape');
  await expect(page.getByRole('dialog')).toBeHidden();
  await page.keyboard.type('z'.repeat(steps.length));
  await pick(page, 'g', 'this meeting');
  await expectQueueSize(page, '19 bugs');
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
  await page.keyboard.type('/261\n');
  await expect(page.getByRole('article').getByRole('heading')).toHaveText(markup);
  await expect(candidates(page).first()).toContainText(markup);
  for (const shown of await page.getByRole('main').getByText('onerror').all())
    await expect(shown).toHaveCSS('font-variant-ligatures', 'none');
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
