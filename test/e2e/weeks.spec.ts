import { expect } from '@playwright/test';
import { dropFiles } from '../support/desktop';
import { KEY, mockBugzilla } from '../support/mock-bugzilla';
import { ADA, BO, CY, later, plantedTracker } from '../support/planted';
import { core, expectAccessible, expectBug, expectQueueSize, pick, runCommand, saveMinutes, test } from './fixtures';

const tracker = plantedTracker({ open: 20 });
const standing = (page) => page.getByRole('region', { name: 'Standing' });
const rowOf = (page, id) => page.getByRole('option').filter({ hasText: new RegExp(`${id}$`) });

test('Finish has a recap, is logged, drops the selection, and is undone by Z', async ({ meeting, home }) => {
  const { app, page, queue } = await meeting(tracker);
  await pick(page, 'i', 'Which planet is this on?');
  await pick(page, 'w', 'wont: Working as designed');
  await page.keyboard.type('xjx1');
  await expectBug(page, queue[4]);
  await page.keyboard.type('xjx');
  await page.keyboard.press('Shift+F');
  const recap = page.getByRole('dialog', { name: 'Finish this meeting' });
  await expect(recap).toContainText(
    /4 bugs decided.*Assigned: 2.*4 changes are not in Bugzilla yet.*16 undecided bugs/,
  );
  await expectAccessible(page);

  await recap.getByRole('button', { name: 'Save the minutes' }).click();
  expect(await saveMinutes(app, page, home)).toMatch(/(?=.*Which planet is this on)(?=.*Working as designed)/s);
  await page.keyboard.press('Escape');
  await recap.getByRole('button', { name: 'Finish', exact: true }).click();
  await expect(page.getByText("This meeting's queue is empty")).toBeVisible();
  await page.keyboard.type('uz');
  await expectQueueSize(page, '16 bugs');

  await page.keyboard.press('Control+4');
  const steps = page.locator('tbody td:last-child');
  await expect(steps.first()).toHaveText(/^Finish.*\(undone\)$/);
  await steps
    .nth(1)
    .getByText(/^2 bugs/)
    .click();
  await expect(steps.nth(1).getByRole('listitem')).toHaveText(
    [2, 3].map((n) => `${queue[n]} ${tracker[queue[n] - 1].summary}: Assign to ${tracker[queue[n] - 1].owner}`),
  );
});

test('a bug says why it is back, what was decided before, and what is new', async ({ meeting, exportOf }) => {
  const { page, queue } = await meeting(tracker);
  await pick(page, 'w', 'wont');
  await pick(page, 'i', 'steps');
  await pick(page, 'p', 'P1');
  await pick(page, 'a', 'ada');
  await pick(page, 'g', 'waiting');
  await expectQueueSize(page, '3 bugs');
  await expect(rowOf(page, queue[1])).toContainText('Today');
  await rowOf(page, queue[2]).click();
  await page.getByRole('button', { name: `Withdraw: Assign to ${ADA}` }).click();
  await expect(standing(page)).toContainText(/Needs triage.*Set priority to P1.*1 earlier decision/);
  await core(page, 'finishMeeting');

  const closed = later(tracker[queue[0] - 1], { status: 'RESOLVED', resolution: 'WONTFIX' });
  await dropFiles(page, [exportOf([closed])]);
  await expect(page.getByText(/1 closed/)).toBeVisible();
  const reopened = later(closed, { status: 'REOPENED', resolution: '' });
  const protest = { creator: closed.creator, creation_time: reopened.last_change_time, text: 'It is still there.' };
  await dropFiles(page, [exportOf([{ ...reopened, comments: [...closed.comments, protest] }])]);
  await expect(page.getByText(/1 back in triage/)).toBeVisible();
  await pick(page, 'g', 'this meeting');
  await expect(rowOf(page, queue[0])).toContainText('Reopened');
  await expect(standing(page)).toContainText(/Reopened.*after you closed it.*Close as WONTFIX/);
  await expect(page.getByRole('article')).toContainText(/New since the last meeting.*It is still there/);
  await expectAccessible(page);

  await page.getByRole('button', { name: 'Take it back…' }).click();
  await page.getByRole('dialog').getByRole('button', { name: 'Take it back' }).click();
  await expect(page.getByText("This meeting's queue is empty")).toBeVisible();
  expect(await core(page, 'bug', { id: queue[0] })).toMatchObject({ resolution: 'WONTFIX' });
});

test('undoing what was sent says so and offers the reverse, and a conflict can be insisted on', async ({ meeting }) => {
  const server = await mockBugzilla(tracker);
  const { page, queue } = await meeting(tracker);
  const inTracker = () => [server.find(queue[0]).assigned_to, server.find(queue[1]).priority];
  async function send(button) {
    await runCommand(page, 'Send decisions');
    await page.getByLabel(/address/).fill(server.url);
    await page.getByLabel(/API key/).fill(KEY);
    await page.getByRole('button', { name: button }).click();
    await expect(page.getByRole('button', { name: 'Send 0 changes' })).toBeVisible();
    await page.keyboard.press('Escape');
  }
  await pick(page, 'a', 'ada');
  await pick(page, 'p', 'P1');
  server.edit(queue[0], { assigned_to: CY });
  await send('Send 2 changes');
  expect(inTracker()).toEqual([CY, 'P1']);

  await page.keyboard.press('z');
  await expect(page.getByRole('alert')).toContainText(/Already sent.*Reverse it/);
  await page.keyboard.press('Shift+R');
  await expect(page.getByRole('alert')).toBeHidden();
  await pick(page, 'g', 'conflicts');
  await expectBug(page, queue[0]);
  await page.getByRole('button', { name: 'Insist' }).click();
  await send('Send 2 changes');
  expect(inTracker()).toEqual([ADA, 'P3']);
});

test('a dispute shows on the row, the bug and the outbox, and holds the decision back', async ({ meeting, home }) => {
  const { page, queue } = await meeting(tracker);
  const { path } = (await core(page, 'status')).project;
  const theirs = `${home}/theirs.whofix`;
  await core(page, 'backUp', { path: theirs });
  await pick(page, 'a', 'ada');
  await expectBug(page, queue[1]);
  await core(page, 'openProject', { path: theirs });
  await core(page, 'decide', { decisions: [{ id: queue[0], decision: { kind: 'assign', login: BO } }] });
  await core(page, 'openProject', { path });
  await page.reload();
  await dropFiles(page, [theirs]);
  await expect(page.getByText(/Settle 1 conflict/)).toBeVisible();

  await pick(page, 'g', 'conflicts');
  await expect(rowOf(page, queue[0])).toContainText('Disputed');
  await runCommand(page, 'Send decisions');
  await expect(page.getByRole('row', { name: new RegExp(queue[0]) })).toContainText('Disputed');
  await expect(page.getByRole('button', { name: 'Send 0 changes' })).toBeDisabled();
  await page.keyboard.press('Escape');
  await standing(page).getByRole('button', { name: 'Take theirs' }).click();
  await expectQueueSize(page, '0 bugs');
  expect(await core(page, 'outbox')).toMatchObject([{ action: `Assign to ${BO}`, isDisputed: false }]);
});

test('the links to apply decisions obey the scope and the restricted box', async ({ meeting }) => {
  const { page } = await meeting(tracker.map((bug) => (bug.id === 255 ? { ...bug, groups: ['security'] } : bug)));
  const { preferences } = (await core(page, 'status')).project;
  await core(page, 'setSettings', { preferences, leadName: 'lead', trackerUrl: 'bugs.example.org' });
  const assign = (id) => core(page, 'decide', { decisions: [{ id, decision: { kind: 'assign', login: ADA } }] });
  await assign('253');
  await core(page, 'finishMeeting');
  await assign('254');
  await assign('255');
  await page.keyboard.press('Control+e');
  const link = page.getByRole('dialog').getByRole('link');
  await expect(link).toHaveText('Change 1 bug');
  await page.getByLabel('Include restricted bugs').check();
  await expect(link).toHaveText('Change 2 bugs');
  await page.getByText('All decisions').click();
  await expect(link).toHaveText('Change 3 bugs');
});
