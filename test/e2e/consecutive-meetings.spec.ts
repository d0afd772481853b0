import { readFileSync } from 'node:fs';
import { gunzipSync } from 'node:zlib';
import { expect } from '@playwright/test';
import { RETURN_REASONS } from '../../src/shared/lifecycle';
import { DAY, HOUR, isoTime } from '../../src/shared/time';
import { dropFiles, untilSettled } from '../support/desktop';
import { asOf } from '../support/rewind';
import { hasSharedData, NO_SHARED_DATA, sharedPath } from '../support/shared-data';
import { core, expectBug, pick, test } from './fixtures';

const FIRST_MEETING = Date.UTC(2017, 2, 6);
const HISTORY = 150 * DAY;
const ONE_BY_ONE = 20;

/** What someone does to a bug in the tracker, beside what really happened to it. */
function edited(bug, at, fields) {
  const changes = Object.entries(fields).map(([field_name, added]) => ({
    field_name,
    removed: bug[field_name],
    added,
  }));
  return { ...bug, ...fields, history: [...bug.history, { when: isoTime(at), who: bug.creator, changes }] };
}

test('three weekly meetings on a real tracker lose no bug and repeat no decision', async ({ launch, exportOf }) => {
  test.skip(!hasSharedData, NO_SHARED_DATA);
  test.setTimeout(900_000);
  const lines = gunzipSync(readFileSync(sharedPath('data/xamarin.jsonl.gz')))
    .toString()
    .trim()
    .split('\n');
  const bugs = new Map(
    lines
      .map((line) => ({ history: [], ...JSON.parse(line) }))
      .filter(({ creation_time }) => Date.parse(creation_time) > FIRST_MEETING - HISTORY)
      .map((bug) => [String(bug.id), bug]),
  );
  const { page } = await launch();
  const listed = async (view) => (await core(page, 'queue', { view, order: 'important' })).ids;
  const rowsOf = async (view) => core(page, 'rows', { ids: await listed(view) });
  const decided = new Set();
  let closedByHand = null;

  for (const week of [0, 1, 2]) {
    const today = FIRST_MEETING + 7 * week * DAY;
    const changed = [...bugs.values()]
      .flatMap((bug) => asOf(bug, today) ?? [])
      .filter((bug) => week === 0 || Date.parse(bug.last_change_time) > today - 7 * DAY);
    await dropFiles(page, [exportOf(changed, `week ${week}.jsonl`)]);
    await expect(page.getByText(`Read ${changed.length.toLocaleString('en')} bugs`)).toBeVisible({ timeout: 120_000 });
    await untilSettled(page, 400_000);
    await page.keyboard.press('Control+1');
    await pick(page, 'g', 'this meeting');

    const rows = await rowsOf('meeting');
    const queue = rows.map(({ id }) => id);
    const untriaged = await rowsOf('untriaged');
    expect(queue.length).toBeGreaterThan(ONE_BY_ONE);
    expect(untriaged.filter(({ id, createdAt }) => createdAt > today - 6 * DAY && !queue.includes(id))).toEqual([]);
    expect(untriaged.filter(({ id, reason }) => decided.has(id) && !(reason in RETURN_REASONS))).toEqual([]);
    expect((await rowsOf('conflicts')).filter(({ place }) => place === 'closed')).toEqual([]);
    if (week > 0) expect((await core(page, 'outbox')).filter(({ bug }) => bug === closedByHand)).toEqual([]);

    // The first meeting closes one bug. It is closed in the tracker by hand, and reopened a week later.
    closedByHand ??= queue.find((id) => bugs.get(id).history.length === 0);
    if (week !== 1) {
      await page.keyboard.type(`/#${closedByHand}\n`);
      await expectBug(page, closedByHand);
      if (week === 0) await pick(page, 'w', 'fixed');
      else await expect(page.getByRole('region', { name: 'Standing' })).toContainText(/Reopened.*after you closed it/);
      await pick(page, 'g', 'this meeting');
    }
    if (week < 2) {
      const fields = week === 0 ? { status: 'RESOLVED', resolution: 'FIXED' } : { status: 'REOPENED', resolution: '' };
      bugs.set(closedByHand, edited(bugs.get(closedByHand), today + HOUR, fields));
    }

    for (const id of queue.filter((each) => week > 0 || each !== closedByHand).slice(0, ONE_BY_ONE)) {
      await expectBug(page, id);
      const step = page.getByRole('region', { name: 'Next step' }).getByRole('button').first();
      await page.keyboard.press((await step.locator('kbd').textContent()) === 'Enter' ? 'Enter' : '1');
      await expect(page.getByRole('contentinfo')).toContainText(`${id}: `);
    }
    await page.keyboard.press('Shift+X');
    await page.keyboard.press('1');
    await expect(page.getByText("This meeting's queue is empty")).toBeVisible({ timeout: 60_000 });
    await page.keyboard.press('Shift+F');
    await expect(page.getByRole('dialog')).toContainText(`${queue.length} bugs decided`);
    await page.keyboard.press('Enter');
    await expect(page.getByRole('contentinfo')).toContainText('Finish');
    for (const id of queue) decided.add(id);
  }
});
