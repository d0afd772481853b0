import { deserialize, serialize } from 'node:v8';
import { expect, test } from 'vitest';
import { loadRanker } from '../../src/ml/registry';
import { Triager } from '../../src/ml/triage/triager';
import { reportOf } from '../../src/shared/history';
import { historyOf, runtime, trained } from '../support/history';
import { NOBODY, plantedTracker } from '../support/planted';

const tracker = plantedTracker({ fixed: 1140, open: 10 });
const older = tracker.slice(0, 1100);

const { data } = await trained('fusion', historyOf(older.slice(-300)));
const reports = historyOf(tracker).bugs.slice(-10).map(reportOf);
async function chancesOn(bugs, stored) {
  const [history, written] = [historyOf(bugs), []];
  const cache = { read: () => stored && deserialize(stored), write: (state) => written.push(serialize(state)) };
  const rankings = await (await loadRanker('fusion', { data, history, runtime, cache })).rank(reports);
  const triager = await Triager.load(data, history, true, cache);
  const chances = reports.flatMap((report, n) => {
    const { outlook, duplicates } = triager.answer(report);
    return [rankings[n][0].probability, outlook.fixed, duplicates[0].probability];
  });
  return { chances, written };
}
const [stored] = (await chancesOn(older)).written;
const newcomer = (bug) =>
  bug.id > 1120 && bug.resolution ? { ...bug, assigned_to: 'new@example.org', summary: 'glacier' } : bug;
const reopened = (bug) => (bug.id === 1090 ? { ...bug, status: 'NEW', resolution: '', assigned_to: NOBODY } : bug);

test.each([
  ['nothing', older, 1e-6],
  ['new bugs, words and people', tracker.map(newcomer), 2e-3],
  ['a reopening, which cannot be unlearnt', tracker.map(reopened), 0.02],
  [
    'two people becoming one',
    tracker.map((bug) => ({ ...bug, assigned_to: bug.assigned_to.replace('bo@', 'cy@') })),
    2e-3,
  ],
])('a stored index is updated for %s, and answers as one built from nothing', async (_name, bugs, tolerance) => {
  const [updated, rebuilt] = [await chancesOn(bugs, stored), await chancesOn(bugs)];
  expect(updated.written).toEqual([]);
  for (const [n, chance] of rebuilt.chances.entries())
    expect(Math.abs(updated.chances[n] - chance)).toBeLessThan(tolerance);
});

test.each([
  ['a report is edited', older.map((bug) => (bug.id === 7 ? { ...bug, summary: 'edited' } : bug))],
  ['an import is taken back', older.slice(0, -1)],
  ['an older bug appears', [...older, { ...older[5], id: 5000 }]],
])('a stored index is replaced when %s', async (_name, bugs) => {
  expect((await chancesOn(bugs, stored)).written).toHaveLength(1);
});

test('a stored index holds no word of a report', () => {
  expect(stored.includes('kettl')).toBe(false);
});
