import { expect, test } from 'vitest';
import { fairCases, matchedTemperature, newcomerShare } from '../../src/ml/lab/calibration';
import { softmax } from '../../src/ml/probability';
import { loadRanker } from '../../src/ml/registry';
import { range, sum } from '../../src/shared/collections';
import { historyOf, runtime, trained } from '../support/history';
import { plantedTracker } from '../support/planted';

const fixBy = (answer, day) => ({ answer, bug: { filedAt: day, closedAt: day + 0.5 } });

test('a few fixes that the model ruled out do not flatten the chances of the rest', () => {
  const cases = range(200).map((n) => ({ scores: [3, 0, 0, -200], answer: n < 140 ? 0 : n < 180 ? 1 : 3 }));
  expect(softmax(cases[0].scores, matchedTemperature(cases))[0]).toBeCloseTo(0.7, 2);
});

test('a fixer whom the model has not met is left out of its calibration, and counted as a newcomer', () => {
  const fixes = [0, 1, 0, 1, 0, 2, 2, 1].map(fixBy);
  const cases = fairCases(range(4), fixes.slice(4), fixes.slice(0, 4));
  expect(cases).toEqual([
    { scores: 0, answer: 0 },
    { scores: 3, answer: 1 },
  ]);
  expect(newcomerShare(fixes)).toBe(1 / 4);
});

test("the newcomers' share is kept back from the chances, and a model stored without one keeps none", async () => {
  const history = historyOf(plantedTracker({ fixed: 60, open: 1 }));
  const { data } = await trained('cbr', history);
  const totalWith = async (newcomers) => {
    const ranker = await loadRanker('cbr', {
      data: { ...data, settings: { ...data.settings, newcomers } },
      history,
      runtime,
    });
    return sum((await ranker.rank(history.bugs.slice(-1)))[0].map(({ probability }) => probability));
  };
  expect(await totalWith(undefined)).toBeCloseTo(1, 5);
  expect(await totalWith(0.2)).toBeCloseTo(0.8, 5);
});
