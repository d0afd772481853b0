import { describe, expect, test } from 'vitest';
import { loadRanker, MODELS } from '../../src/ml/registry';
import { mean, range, sum } from '../../src/shared/collections';
import { MODEL_INFO, MODEL_NAMES } from '../../src/shared/models';
import { createTask } from '../../src/shared/task';
import { encoderOrSkip, startOrSkip } from '../support/backends';
import { historyOf, runtime, trained } from '../support/history';
import { NOBODY, plantedTracker } from '../support/planted';

const OWN_WORDS = `kettle boiler steam,ledger invoice refund,orbit comet nebula,violin chord sonata,tulip orchid daisy,
  falcon sparrow heron,granite marble basalt,saddle stirrup bridle,anchor rudder mast,pepper ginger saffron,
  chisel hammer wrench,glacier iceberg frost,velvet satin linen,bishop rook pawn,cactus dune oasis,
  salmon trout herring,scalpel suture bandage,verdict jury lawyer,volcano lava magma,tennis racket serve`;
const areas = Object.fromEntries(
  OWN_WORDS.split(',').map((words, n) => [`dev${n}@example.org`, words.trim().split(' ')]),
);
const [FIXED, OPEN] = [400, 40];
/** Twenty equally busy developers put chance at one in twenty. */
const FAR_PAST_CHANCE = 0.5;
/** Without its sampling, CBT-MF gets from 0.5 to 0.85 here, by the seed. */
const ABLATED = { 'cbt-mf-no-sampling': 0.35 };

/** One of each family. The tests of networks and equations check the others' operations there. */
const ALSO_ON_NATIVE = ['atten-crnn', 'cbt-mf', 'grcnn'];

describe.each([
  ...MODEL_NAMES.map((model) => ({ model, backend: 'wasm' })),
  ...ALSO_ON_NATIVE.map((model) => ({ model, backend: 'native' })),
])('$model ($backend)', ({ model, backend }) => {
  // `recent` reads no words, so for it each developer has a component too.
  const bugs = plantedTracker({ areas, fixed: FIXED, open: OPEN }).map((bug) =>
    model === 'recent' ? { ...bug, component: bug.owner } : bug,
  );
  const history = historyOf(bugs.slice(0, FIXED));
  const unseen = historyOf(bugs).bugs.slice(FIXED);
  const ownerOf = (n) => bugs[FIXED + n].owner;
  const small = { backend, width: 32 };
  const start = (skip) => (MODELS[model].usesEncoder ? encoderOrSkip(skip) : startOrSkip(backend, skip));
  let fitting = null;
  async function fitted(skip) {
    await start(skip);
    fitting ??= trained(model, history, { ...small, epochs: 8 });
    return fitting;
  }

  test('once saved and loaded, finds the planted owners of bugs that it has never seen', async ({ skip }) => {
    const rankings = await (await fitted(skip)).ranker.rank(unseen);
    expect(mean(rankings.map(([first], n) => Number(first.login === ownerOf(n))))).toBeGreaterThan(
      ABLATED[model] ?? FAR_PAST_CHANCE,
    );
    for (const ranking of rankings) {
      expect(ranking.map(({ login }) => login)).not.toContain(NOBODY);
      expect(sum(ranking.map(({ probability }) => probability))).toBeLessThan(1.0001);
    }
  });

  test('ranks a bug alone as it does in company, and ranks one with no known word', async ({ skip }) => {
    const { ranker } = await fitted(skip);
    const blank = { ...unseen[0], summary: '?', description: '', product: '', component: '' };
    const together = await ranker.rank([blank, ...unseen]);
    for (const [place, report] of [blank, unseen[0]].entries()) {
      const [alone] = await ranker.rank([report]);
      expect(alone.length).toBeGreaterThan(0);
      for (const [n, { probability }] of alone.entries())
        expect(probability).toBeCloseTo(together[place][n].probability, 3);
    }
  });

  test('is reproducible from a seed', async ({ skip }) => {
    await start(skip);
    const short = { ...history, bugs: history.bugs.slice(-80) };
    const rank = async () => (await (await trained(model, short, { ...small, epochs: 1 })).ranker.rank([unseen[0]]))[0];
    const [first, again] = [await rank(), await rank()];
    for (const [n, { probability }] of first.entries()) expect(probability).toBeCloseTo(again[n].probability, 4);
  });

  test("explains by words that add up to the text's part, or by none if it has no heatmap", async ({ skip }) => {
    const { ranker } = await fitted(skip);
    const hits = [];
    for (const n of range(10)) {
      const [{ tokens, parts }] = await ranker.explain(unseen[n], [ownerOf(n)]);
      expect(tokens.length > 0).toBe(MODEL_INFO[model].hasHeatmap);
      if (tokens.length === 0) return;
      expect(sum(tokens.map(({ weight }) => weight))).toBeCloseTo(parts[0].weight, 3);
      const isOwn = tokens.map(({ field, start, end }) =>
        areas[ownerOf(n)].includes(unseen[n][field].slice(start, end)),
      );
      const hottest = [...tokens.keys()].sort((a, b) => tokens[b].weight - tokens[a].weight).slice(0, 2);
      // An LSTM that reads one way peaks at a word or a little after it.
      const lag = /^(atten-)?lstm$/.test(model) ? 2 : 0;
      hits.push(hottest.some((at) => isOwn.slice(Math.max(0, at - lag), at + 1).includes(true)));
    }
    expect(mean(hits.map(Number))).toBeGreaterThanOrEqual(0.7);
  });

  test.runIf(model !== 'recent')('can be cancelled', async ({ skip }) => {
    await start(skip);
    const cancelling = new AbortController();
    const task = createTask(cancelling.signal, () => cancelling.abort());
    await expect(trained(model, history, small, task)).rejects.toThrow(/abort/i);
  });
});

test("an adviser's ranking moves Fusion's, and has its own part in the reasons", async () => {
  const history = historyOf(plantedTracker({ areas, fixed: FIXED, open: 0 }));
  const { data, ranker: plain } = await trained('fusion', history);
  const report = { ...history.bugs[0], id: '', summary: 'window', description: '' };
  const [[, second]] = await plain.rank([report]);
  const adviser = { title: 'BERT', load: async () => ({ rank: async () => [[{ ...second, probability: 1 }]] }) };
  const settings = { ...data.settings, adviceWeight: 0.45 };
  const advised = await loadRanker('fusion-bert', { data: { ...data, settings }, history, runtime, adviser });
  expect((await advised.rank([report]))[0][0].login).toBe(second.login);
  const [{ parts }] = await advised.explain(report, [second.login]);
  expect(parts.find(({ label }) => label === 'BERT').weight).toBeGreaterThan(0);
});
