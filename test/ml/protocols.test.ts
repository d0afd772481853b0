import { expect, test } from 'vitest';
import { recallOf, significanceOf } from '../../src/ml/evaluation/metrics';
import { historyBefore, roundsOf } from '../../src/ml/evaluation/protocols';
import { range } from '../../src/shared/collections';
import { isFixed } from '../../src/shared/history';
import { historyOf, trained } from '../support/history';
import { plantedTracker } from '../support/planted';

const history = historyOf(plantedTracker({ fixed: 330 }));

test('folds learns the first n of eleven parts and ranks the next', () => {
  const rounds = roundsOf('folds', history);
  expect(
    rounds.map((round) => [
      historyBefore(history, round).bugs.filter(isFixed).length,
      round.bugs[0].id,
      round.bugs.length,
    ]),
  ).toEqual(range(10).map((n) => [30 * (n + 1), String(30 * (n + 1) + 1), 30]));
});

test('split ranks the last tenth, and never learns the tenth before it', async () => {
  const [round, ...others] = roundsOf('split', history);
  expect([round.bugs[0].id, round.bugs.length, others]).toEqual(['298', 33, []]);
  const { data } = await trained('lightgcn', historyBefore(history, round), { validationShare: 1 / 9, epochs: 1 });
  expect(data.settings.own.bugs.at(-1)).toBe('262');
});

test("McNemar's test is the binomial tail of the bugs on which two models differ", () => {
  const trials = (ranks) => ranks.map((rank) => ({ rank }));
  const [first, second] = [trials([1, 1, 1, 1, 1, 1, 1, 2, 1, 9]), trials([2, 2, 2, 2, 2, 2, 2, 1, 1, 9])];
  expect(significanceOf(first, second, 1)).toBeCloseTo((2 * (1 + 8)) / 2 ** 8);
  expect(significanceOf(first, second, 5)).toBe(1);
});

test("Recall@K is the share of a developer's bugs among the K likeliest for them", () => {
  // Ada's bugs stand 1st and 12th in her list, and Bo's ten 2nd to 11th in his.
  const rankings = range(12).map((n) => [
    { login: 'ada', probability: 1 - n / 20 },
    { login: 'bo', probability: (n + 1) / 20 },
  ]);
  const [atFive, atTen, atFifteen] = recallOf(
    rankings,
    range(12).map((n) => (n % 11 ? 'bo' : 'ada')),
  );
  expect([atFive, atTen, atFifteen]).toEqual([(0.5 + 0.4) / 2, (0.5 + 0.9) / 2, 1]);
});

test('parameters and FLOPs are counted from the network itself', async () => {
  const { cost } = await trained('cnn', history, { width: 8, epochs: 1 });
  const [taps, output] = [8 * (3 + 4 + 5) * 8, 24 * 4];
  expect(cost).toEqual({ parameters: taps + 24 + output + 4, flops: 2 * (200 * taps + output) });
});

test('a round before the first fix is left out, and if all are, the dates get the blame', () => {
  const closedFrom = (time) => ({
    ...history,
    bugs: history.bugs.map((bug) => ({ ...bug, closedAt: bug.closedAt && Math.max(time, bug.closedAt) })),
  });
  const late = roundsOf('replay', closedFrom(history.bugs[240].filedAt));
  expect(late.map(({ bugs }) => bugs[0].id)).toEqual(['265', '298']);
  for (const protocol of ['replay', 'folds', 'split'])
    expect(() => roundsOf(protocol, closedFrom(history.now))).toThrow(/by the dates in this export/);
});
