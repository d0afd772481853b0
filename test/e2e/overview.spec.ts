import { mkdirSync, writeFileSync } from 'node:fs';
import { expect } from '@playwright/test';
import { dropFiles } from '../support/desktop';
import { ADA, jsonLines, later, plantedTracker, restBug } from '../support/planted';
import { core, expectAccessible, expectBug, expectQueueSize, loggedSteps, test } from './fixtures';

const tracker = plantedTracker();

test('after a meeting the project opens on the Overview, whose figures open their bugs', async ({
  meeting,
  exportOf,
  home,
}) => {
  const { page } = await meeting(tracker, { size: [1100, 700] });
  await core(page, 'finishMeeting');
  await dropFiles(page, [
    exportOf(
      [
        restBug(254, { severity: 'blocker' }),
        restBug(255),
        later(tracker[239], { status: 'REOPENED', resolution: '' }, 6),
      ],
      'week.jsonl',
    ),
  ]);
  await expect(page.getByText('Read 3 bugs')).toBeVisible();
  await page.reload();
  await expect(page.getByRole('button', { name: '1 Returned' })).toBeVisible();
  await expectAccessible(page);
  expect(await page.getByRole('tabpanel').evaluate((panel) => panel.scrollHeight <= panel.clientHeight)).toBe(true);

  await page.getByRole('button', { name: '2 New' }).click();
  await expectQueueSize(page, '2 bugs');
  await page.keyboard.press('Control+5');
  await page.getByRole('button', { name: /^Severe, with no owner/ }).press('Enter');
  await expectBug(page, 254);
  await page.keyboard.press('Control+5');
  await page
    .getByRole('button', { name: /^Filed, week up to/ })
    .first()
    .click();
  await expectQueueSize(page, '14 bugs');

  await test.step('a batch is read, thinned and decided as one step', async () => {
    await core(page, 'decide', {
      decisions: ['241', '242'].map((id) => ({ id, decision: { kind: 'assign', login: ADA } })),
    });
    await core(page, 'setPerson', { login: ADA, facts: { hasLeft: true } });
    await page.keyboard.press('Control+5');
    await page.getByRole('button', { name: 'Clean up…' }).click();
    await page.getByRole('tab', { name: /^Held by people who left/ }).click();
    await page.getByRole('checkbox', { name: 'Take 242' }).uncheck();
    await expectAccessible(page);
    await page.getByRole('button', { name: /^Decide \d bugs?$/ }).click();
    await expect(page.getByRole('dialog')).toBeHidden();
    expect((await core(page, 'stepItems', { id: (await core(page, 'log'))[0].id })).map(({ bug }) => bug)).toEqual(
      expect.not.arrayContaining(['242']),
    );
    expect((await core(page, 'bug', { id: '241' })).placement.reason).not.toBe('holderGone');
  });

  await test.step('a watched folder brings a severe bug, and decides nothing', async () => {
    const steps = await loggedSteps(page);
    mkdirSync(`${home}/inbox`);
    await page.getByRole('button', { name: 'Keep watch…' }).click();
    await page.getByLabel('Import the exports that arrive').fill(`${home}/inbox`);
    await page.getByRole('button', { name: 'Save', exact: true }).click();
    await expect(page.getByRole('dialog')).toBeHidden();
    writeFileSync(
      `${home}/inbox/news.jsonl`,
      jsonLines([restBug(256, { severity: 'critical', summary: 'Kettle explodes' })]),
    );
    await expect(page.getByRole('alert').filter({ hasText: '1 severe bug has no owner' })).toContainText(
      '256: Kettle explodes',
      { timeout: 60_000 },
    );
    expect(await loggedSteps(page)).toEqual(steps);
  });
});
