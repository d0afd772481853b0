// The quick forms of Fusion's evidence, held to the plain ones.
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { Hashes } from '../../src/ml/numbering';
import { seededRandom } from '../../src/ml/random';
import { loadRanker } from '../../src/ml/registry';
import { TermReader } from '../../src/ml/text/term-reader';
import { TextIndex } from '../../src/ml/text/text-index';
import { citedBugs } from '../../src/ml/triage/evidence/references';
import { NEIGHBOURHOODS, neighboursOf, similarBugs } from '../../src/ml/triage/evidence/similar-bugs';
import { GroupedEvents, LatestValues, mergedEvents, NO_EVENTS } from '../../src/ml/triage/past/events';
import { presentOf } from '../../src/ml/triage/present';
import { Query, wordMatchesOf } from '../../src/ml/triage/query';
import { WordWeights } from '../../src/ml/triage/words/word-weights';
import { range, sum } from '../../src/shared/collections';
import { DAY } from '../../src/shared/time';
import { draft, historyOf, runtime, trained } from '../support/history';
import { AREAS, CY, plantedTracker } from '../support/planted';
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
      const weights = new WordWeights(terms, WordWeights.blankFor(Int32Array.from(counts), people));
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

test('a dictionary of hashes numbers them as a Map does, and goes on from its state', () => {
  fc.assert(
    fc.property(fc.array(fc.oneof(fc.integer(), fc.nat(20)), { size: 'large' }), fc.integer(), (keys, other) => {
      const half = new Hashes();
      for (const key of keys.slice(0, keys.length / 2)) half.add(key);
      const [whole, distinct] = [new Hashes(half.state), [...new Set(keys)]];
      expect(keys.map((key) => whole.add(key))).toEqual(keys.map((key) => distinct.indexOf(key)));
      expect(whole.find(other)).toBe(distinct.indexOf(other));
    }),
    SEEDED,
  );
});

test('events that are merged, grouped or followed through time are those that a filter gives', () => {
  const events = fc.array(fc.tuple(fc.nat(5), fc.integer({ min: -1, max: 3 }), fc.nat(30)), { size: 'medium' });
  fc.assert(
    fc.property(events, events, fc.nat(5), fc.array(fc.nat(31)), (old, added, dropped, times) => {
      const isDropped = new Uint8Array(6).map((_, bug) => Number(bug === dropped));
      const merged = mergedEvents(mergedEvents(NO_EVENTS, [...old]), [...added], isDropped);
      const plain = [...old.filter(([bug]) => bug !== dropped), ...added].sort((a, b) => a[2] - b[2]);
      expect(Array.from(merged.bugs, (bug, n) => [bug, merged.values[n], merged.times[n]])).toEqual(plain);
      const [byBug, latest] = [new GroupedEvents(merged, merged.bugs), new LatestValues(merged, 6)];
      for (const time of times) {
        const wanted = range(6).map((bug) =>
          plain.filter((each) => each[0] === bug && each[2] < time).map(([, value]) => value),
        );
        expect(range(6).map((bug) => [...byBug.valuesOf(bug, time)])).toEqual(wanted);
        expect([...latest.at(time)]).toEqual(wanted.map((values) => values.at(-1) ?? -1));
      }
    }),
    SEEDED,
  );
});

test('an index that is extended twice finds what one built at once does, and a search lists every close bug, best first', () => {
  const summary = fc.array(fc.constantFrom(...Object.values(AREAS).flat()), { minLength: 1, maxLength: 5 });
  fc.assert(
    fc.property(fc.array(summary, { minLength: 2, size: 'medium' }), fc.nat(), (texts, lot) => {
      const reports = texts.map((words, n) => draft(words.join(' '), { id: String(n) }));
      const newReader = () => Object.assign(new TermReader(new Set()), { mostPostings: 1 + (lot % 7) });
      const [reader, itself] = [newReader(), lot % reports.length];
      const whole = new TextIndex(reports, newReader());
      const first = new TextIndex(reports.slice(0, itself >> 1), reader);
      const second = new TextIndex(reports.slice(itself >> 1, itself), reader, first.state);
      const extended = new TextIndex(reports.slice(itself), reader, second.state);
      expect(extended.state.vectors).toEqual(whole.state.vectors);
      for (const [known, report] of reports.entries())
        expect(extended.search(extended.vectorOf(report, known), known)).toEqual(
          whole.search(whole.vectorOf(report, known), known),
        );
      const { cosines, bugs } = whole.search(whole.vectorOf(reports[itself], reports.length), reports.length, itself);
      expect([...bugs].sort((a, b) => a - b)).toEqual(
        range(reports.length).filter((bug) => cosines[bug] >= Math.fround(0.04)),
      );
      expect(bugs).not.toContain(itself);
      for (let n = 1; n < bugs.length; n++) expect(cosines[bugs[n]]).toBeLessThan(cosines[bugs[n - 1]] + 0.01);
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

const pastBug = (summary, fields) => ({
  ...draft(summary),
  ...{ outcome: 'open', closedAt: null, fixer: null, coFixers: [], labels: null, priority: null },
  ...{ moves: [], holders: [], comments: [], filedAt: 0 },
  ...fields,
});
const fixedByCy = (closedAt) => ({ outcome: 'fixed', fixer: CY, closedAt });
const presentWith = (bugs, now) => presentOf({ bugs, now, nonPeople: [], isRewound: true, commits: [] });

test('each neighbourhood holds the bugs that a sort of all the matches would put first', async () => {
  const words = Object.values(AREAS).flat();
  await fc.assert(
    fc.asyncProperty(fc.nat(), async (seed) => {
      const random = seededRandom(seed);
      const bugs = range(300).map((n) =>
        pastBug(
          range(4)
            .map(() => words[Math.floor(random() * words.length)])
            .join(' '),
          {
            id: String(n),
            component: `part ${n % 3}`,
            filedAt: 3 * n * DAY,
            ...(random() < 0.5 && fixedByCy((3 * n + 900 * random() ** 3) * DAY)),
          },
        ),
      );
      const asked = bugs[100 + Math.floor(200 * random())];
      const time = asked.filedAt;
      const query = new Query((await presentWith(bugs, 2000 * DAY)).past, asked, time);
      const { cosines, bugs: matches } = wordMatchesOf(query);
      NEIGHBOURHOODS.forEach(({ actions, size, halfLife }, list) => {
        const scoreOf = (bug) => {
          const at = actions[0] === 'fix' ? (bugs[bug].closedAt ?? time) : bugs[bug].filedAt;
          const decay = at < time ? 2 ** (-Math.floor((time - at) / DAY) / halfLife) : 0;
          return cosines[bug] * decay * (bugs[bug].component === asked.component ? 1 : 0.75);
        };
        const sorted = Array.from(matches, scoreOf)
          .filter(Boolean)
          .sort((a, b) => b - a);
        expect(sorted.length).toBeGreaterThan(0);
        expectClose(neighboursOf(query)[list].items.map(scoreOf), sorted.slice(0, size));
      });
    }),
    { ...SEEDED, numRuns: 10 },
  );
});

test('a reason cites a similar fix of last month, and not one that has faded over ten years', async () => {
  const others = range(20).map((n) => pastBug('button label', { id: `other ${n}` }));
  const cited = async (days) => {
    const bugs = [pastBug('kettle steam', { id: '1', ...fixedByCy(DAY) }), ...others];
    const query = (await presentWith(bugs, days * DAY)).query(draft('kettle steam'));
    return similarBugs.reasons(query, query.log.personOf(CY)).flatMap((reason) => reason.bugs);
  };
  expect([await cited(30), await cited(3650)]).toEqual([['1'], []]);
});

test('a cited key is that bug, even where another has its bare number', async () => {
  const present = await presentWith(
    ['APP-7', '7', '8'].map((id) => pastBug('kettle', { id })),
    DAY,
  );
  expect(citedBugs(present.query(draft('Like APP-7 and APP-8')))).toEqual([0, 2]);
});
