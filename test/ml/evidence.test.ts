// The quick forms of Fusion's evidence, held to the plain ones.
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { seededRandom } from '../../src/ml/random';
import { loadRanker } from '../../src/ml/registry';
import { NEIGHBOURHOODS, neighboursOf } from '../../src/ml/triage/evidence/similar-bugs';
import { Past, Query } from '../../src/ml/triage/query';
import { WordWeights } from '../../src/ml/triage/words/word-weights';
import { range, sum } from '../../src/shared/collections';
import { DAY } from '../../src/shared/time';
import { draft, historyOf, runtime, trained } from '../support/history';
import { CY, plantedTracker } from '../support/planted';
import { expectClose } from '../support/tensors';

const SEEDED = { seed: 7, numRuns: 40 };

test('word weights act as a plain matrix, whichever terms are kept as rare', () => {
  const [terms, people] = [7, 40];
  const vector = fc
    .uniqueArray(fc.nat(terms - 1), { minLength: 1 })
    .map((some) => ({ terms: some, weights: some.map((term) => 1 / (1 + term)) }));
  const moves = fc.array(fc.tuple(fc.nat(people - 1), vector, fc.integer({ min: -3, max: 3 })), { size: 'large' });
  const uses = fc.array(fc.constantFrom(0, 100), { minLength: terms, maxLength: terms });
  fc.assert(
    fc.property(uses, moves, vector, (counts, steps, asked) => {
      const weights = WordWeights.sizedFor(Int32Array.from(counts), people);
      const plain = range(terms).map(() => new Float64Array(people));
      for (const [person, moved, step] of steps) {
        weights.move(person, moved, step);
        for (const [n, term] of moved.terms.entries()) plain[term][person] += step * moved.weights[n];
      }
      const everyone = range(people);
      const wanted = everyone.map((person) =>
        sum(asked.terms.map((term, n) => asked.weights[n] * plain[term][person])),
      );
      const scores = new Float64Array(people);
      weights.read(asked);
      weights.scoreAll(everyone, scores);
      expectClose(scores, wanted);
      expectClose(
        everyone.map((person) => weights.scoreOf(person)),
        wanted,
      );
      expectClose(
        everyone.map((person) => weights.valueAt(0, person)),
        plain[0],
      );
    }),
    SEEDED,
  );
});

test('each neighbourhood holds the bugs that a sort of them all would put first', () => {
  fc.assert(
    fc.property(fc.nat(), (seed) => {
      const random = seededRandom(seed);
      const bugs = range(600).map((n) => ({
        ...draft('', { component: `part ${n % 3}` }),
        comments: [],
        holders: [],
        coFixers: [],
        filedAt: 3 * n * DAY,
        ...(random() < 0.5 ? { fixer: CY, closedAt: (3 * n + 900 * random() ** 3) * DAY } : { closedAt: null }),
      }));
      const known = 1 + Math.floor(random() * (bugs.length - 1));
      const time = bugs[known].filedAt;
      const cosines = new Float32Array(known).map(() => (random() < 0.3 ? random() ** 4 : 0));
      const index = { filedAt: bugs.map(({ filedAt }) => filedAt), vectorOf: () => null, search: () => cosines };
      const past = new Past({ bugs, index, positions: new Map() }, { now: time });
      const found = neighboursOf(new Query(past, { ...bugs[0], filedAt: time }, time)).map(({ items }) => items);
      const sorted = NEIGHBOURHOODS.map(({ actions, size, halfLife }) =>
        range(known)
          .map((bug) => {
            const at = actions[0] === 'fix' ? (bugs[bug].closedAt ?? time) : bugs[bug].filedAt;
            const fade = at < time ? 2 ** (-Math.floor((time - at) / DAY) / halfLife) : 0;
            return { bug, score: cosines[bug] * fade * (bug % 3 === 0 ? 1 : 0.75) };
          })
          .filter(({ score }) => score > 0)
          .sort((a, b) => b.score - a.score)
          .slice(0, size)
          .map(({ bug }) => bug),
      );
      expect(found).toEqual(sorted);
    }),
    SEEDED,
  );
});

test("two rankers on one history do not see each other's assignments", async () => {
  const history = historyOf(plantedTracker());
  const { ranker, data } = await trained('fusion', history);
  const other = await loadRanker('fusion', { data, history, runtime });
  const reports = [draft('kettle steam')];
  const before = await ranker.rank(reports);
  other.setAssignments(['241', '242', '243'].map((id) => ({ id, login: CY, at: history.now })));
  expect(await other.rank(reports)).not.toEqual(before);
  expect(await ranker.rank(reports)).toEqual(before);
});
