import { expect } from '@playwright/test';
import { ADA, DI, plantedTracker, restBug } from '../support/planted';
import { candidates, core, expectBug, expectQueueSize, loggedSteps, pick, test } from './fixtures';

const tracker = plantedTracker({ open: 20 });

test('a button decides the one bug on show, and a double click decides no second', async ({ meeting }) => {
  const { page, queue } = await meeting(tracker);
  await page.keyboard.type('xjxj');
  await expectBug(page, queue[2]);
  const second = await candidates(page).nth(1).getAttribute('title');
  await page.getByRole('button', { name: `Assign: ${second}` }).click();
  await expectBug(page, queue[3]);
  await expect(page.getByText('2 selected')).toBeVisible();

  await page.keyboard.press('Shift+X');
  await page.getByRole('region', { name: 'Next step' }).getByRole('button').first().dblclick({ delay: 90 });
  await expectBug(page, queue[4]);
  // Enter must take the step, and not press the button that the mouse last did.
  await page.getByRole('button', { name: /^Show the numbers/ }).click();
  await page.keyboard.press('Enter');
  await expectBug(page, queue[5]);
  expect(await loggedSteps(page)).toEqual([
    `${queue[4]}: Assign to ${tracker[queue[4] - 1].owner}`,
    `${queue[3]}: Assign to ${tracker[queue[3] - 1].owner}`,
    `${queue[2]}: Assign to ${second}`,
  ]);
});

test('the queue keeps its place, and an edit alone leaves the bug in it', async ({ meeting }) => {
  const { page, queue } = await meeting(tracker);
  await page.keyboard.type('jjjjj');
  await pick(page, 'p', 'P1');
  await pick(page, 'c', 'di');
  await expect(page.getByRole('region', { name: 'Report' })).toContainText(`CC ${DI}`);
  await expectBug(page, queue[5]);
  expect((await core(page, 'queue', { view: 'meeting' })).ids).toContain(queue[5]);

  await pick(page, 'a', 'bo', 'Shift+Enter');
  await expectQueueSize(page, '19 bugs');
  await expectBug(page, queue[5]);
  // A decided bug has no next step, so Enter must not decide it again.
  await expect(page.getByRole('region', { name: 'Next step' })).toBeHidden();
  await page.keyboard.press('Enter');
  await page.keyboard.press('j');
  await expectBug(page, queue[6]);
  await pick(page, 'a', 'cy', 'Shift+Enter');
  await expectQueueSize(page, '18 bugs');
  await page.keyboard.press('u');
  await expectBug(page, queue[7]);
  await page.keyboard.press('k');
  await expectBug(page, queue[4]);
});

test('a typed id or day is taken exactly, or refused with the reason', async ({ meeting }) => {
  const { page, queue } = await meeting(tracker);
  await pick(page, 'd', '2');
  await pick(page, 'd', '#24');
  await pick(page, 'd', '999999');
  await expect(page.getByRole('alert').filter({ hasText: '999999' })).toBeVisible();
  expect((await loggedSteps(page)).reverse()).toEqual(
    ['2', '24', '999999'].map((id, n) => `${queue[n]}: Duplicate of ${id}`),
  );

  await page.keyboard.press('h');
  for (const [day, reason] of [
    ['2099-02-31', 'There is no such day as 2099-02-31.'],
    ['2020-01-01', 'A snooze must end after today.'],
    ['3/4/2099', 'Type the day as YYYY-MM-DD.'],
  ]) {
    await page.getByRole('combobox', { name: 'Snooze until' }).fill(day);
    await page.keyboard.press('Enter');
    await expect(page.getByRole('dialog')).toContainText(reason);
  }
  await page.keyboard.press('Escape');
  await page.keyboard.type(`/#${queue[9]}`);
  await expectBug(page, queue[9]);
});

test('a note, a comment, labels and severity stand beside the outcome', async ({ meeting }) => {
  const { page, queue } = await meeting(tracker);
  await page.keyboard.press('Shift+N');
  await page.keyboard.type('Ask on Friday\n');
  await pick(page, 'l', 'crash');
  await pick(page, 'l', 'regression');
  await pick(page, 's', 'major');
  await page.keyboard.type('aada');
  await page.keyboard.press('Tab');
  await page.keyboard.type('Yours, I think\n');
  await expectBug(page, queue[1]);
  const { decisions } = await core(page, 'bug', { id: queue[0] });
  expect(decisions.map(({ decision }) => decision)).toEqual(
    expect.arrayContaining([
      { kind: 'note', text: 'Ask on Friday' },
      { kind: 'labels', add: ['crash'], remove: [] },
      { kind: 'labels', add: ['regression'], remove: [] },
      { kind: 'severity', value: 'major' },
      { kind: 'assign', login: ADA },
      { kind: 'comment', text: 'Yours, I think' },
    ]),
  );
});

test('a long report is scrolled, unfolded and followed to another bug by keyboard', async ({ meeting }) => {
  const trace = Array.from({ length: 40 }, (_, n) => `  at quill.Kettle.boil(Kettle.java:${n})`).join('\n');
  const description = `As in bug 12.\n\n${trace}\n\n${'More words.\n\n'.repeat(25)}The end.`;
  const { page } = await meeting([...tracker, restBug(261, { description, severity: 'blocker' })]);
  await expect(page.getByText('The end.')).not.toBeInViewport();
  await page.keyboard.type('   ');
  await expect(page.getByText('The end.')).toBeInViewport();
  await expect(page.getByRole('article')).not.toContainText('Kettle.java:39');
  await page.getByRole('button', { name: /^Show all 40 lines/ }).press('Space');
  await expect(page.getByRole('article')).toContainText('Kettle.java:39');
  await page.getByRole('button', { name: 'bug 12' }).press('Enter');
  await expect(page.getByRole('dialog')).toContainText(tracker[11].summary);
  expect(await loggedSteps(page)).toEqual([]);
});
