import { describe, expect, test } from 'vitest';
import { sum } from '../../src/shared/collections';
import { createTask } from '../../src/shared/task';
import { startOrSkip } from '../support/backends';
import { historyOf, trained } from '../support/history';
import { AREAS, NOBODY, plantedTracker } from '../support/planted';

// Each developer has a component too, or `recent` would have nothing to go on.
const tracker = (byComponent) =>
  plantedTracker({ fixed: 160 }).map((bug) => ({ ...bug, component: byComponent ? bug.owner.slice(0, 2) : 'General' }));

describe.each([
  { model: 'recent', backend: 'wasm' },
  { model: 'fusion', backend: 'wasm' },
  { model: 'atten-crnn', backend: 'wasm' },
  { model: 'atten-crnn', backend: 'native' },
])('$model ($backend)', ({ model, backend }) => {
  const bugs = tracker(model === 'recent');
  const history = historyOf(bugs.slice(0, 160));
  const unseen = historyOf(bugs).bugs.slice(160);
  const options = { backend, epochs: 2 };
  let fitting = null;
  async function fitted(skip) {
    await startOrSkip(backend, skip);
    fitting ??= trained(model, history, options);
    return fitting;
  }

  test('learns a planted signal, and ranks bugs that it has never seen', async ({ skip }) => {
    const rankings = await (await fitted(skip)).ranker.rank(unseen);
    expect(rankings.map(([first]) => first.login)).toEqual(bugs.slice(160).map(({ owner }) => owner));
    for (const ranking of rankings) {
      expect(ranking.map(({ login }) => login)).not.toContain(NOBODY);
      expect(sum(ranking.map(({ probability }) => probability))).toBeLessThan(1.0001);
    }
  });

  test('ranks a bug alone as it does in company', async ({ skip }) => {
    const { ranker } = await fitted(skip);
    const [alone] = await ranker.rank([unseen[5]]);
    const together = (await ranker.rank(unseen))[5];
    for (const [n, { probability }] of alone.entries()) expect(probability).toBeCloseTo(together[n].probability, 5);
  });

  test('is reproducible from a seed', async ({ skip }) => {
    const [first] = await (await fitted(skip)).ranker.rank(unseen);
    const [again] = await (await trained(model, history, options)).ranker.rank(unseen);
    for (const [n, { probability }] of first.entries()) expect(probability).toBeCloseTo(again[n].probability, 4);
  });

  test.runIf(model !== 'recent')(
    "gives the developer's own words the most heat, and the words add up to the text's part",
    async ({ skip }) => {
      const { ranker } = await fitted(skip);
      for (const [n, report] of unseen.entries()) {
        const { owner } = bugs[160 + n];
        const explanations = await ranker.explain(report, [
          owner,
          ...Object.keys(AREAS).filter((login) => login !== owner),
        ]);
        const hottest = explanations[0].tokens.toSorted((a, b) => b.weight - a.weight).slice(0, 2);
        expect(hottest.some(({ field, start, end }) => AREAS[owner].includes(report[field].slice(start, end)))).toBe(
          true,
        );
        for (const { tokens, parts } of explanations)
          expect(sum(tokens.map(({ weight }) => weight))).toBeCloseTo(parts[0].weight, 3);
      }
    },
  );

  test.runIf(model !== 'recent')('can be cancelled', async ({ skip }) => {
    await startOrSkip(backend, skip);
    const cancelling = new AbortController();
    const task = createTask(cancelling.signal, ({ fraction }) => fraction > 0 && cancelling.abort());
    await expect(trained(model, history, options, task)).rejects.toThrow(/abort/i);
  });
});
