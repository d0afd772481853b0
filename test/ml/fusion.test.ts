import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { rankRound } from '../../src/ml/evaluation/experiment';
import { calibrationOf, precisionCurveOf } from '../../src/ml/evaluation/metrics';
import { crossEntropy } from '../../src/ml/probability';
import { seededRandom, uniformArray } from '../../src/ml/random';
import { loadRanker } from '../../src/ml/registry';
import { calibratedChance, fitCalibration, scoresFor, UNCALIBRATED } from '../../src/ml/triage/learning/calibration';
import { passOver } from '../../src/ml/triage/learning/learner';
import { Scorer, UNITS } from '../../src/ml/triage/learning/scorer';
import { Standardising, scorerFor } from '../../src/ml/triage/learning/standardising';
import { sureFrom } from '../../src/ml/triage/next-step';
import { indexesOf } from '../../src/ml/triage/past/indexes';
import { fitAdviceWeight } from '../../src/ml/triage/people/advice';
import { candidatesOf } from '../../src/ml/triage/people/candidates';
import { featureRows } from '../../src/ml/triage/people/features';
import { Past, Query } from '../../src/ml/triage/query';
import { countBy, range, sum } from '../../src/shared/collections';
import { DAY, isoTime } from '../../src/shared/time';
import { draft, historyOf, runtime, SILENT, trained } from '../support/history';
import { ADA, AREAS, BO, CY, DI, plantedTracker } from '../support/planted';
import { expectClose } from '../support/tensors';

const firstFor = async (ranker, report) => (await ranker.rank([report]))[0][0].login;
const chanceOf = async (ranker, report, login) =>
  (await ranker.rank([report]))[0].find((each) => each.login === login)?.probability ?? 0;
const reassigned = (bug, login) => ({
  ...bug,
  assigned_to: login,
  comments: bug.comments.map((comment, n) => (n > 0 ? { ...comment, creator: login } : comment)),
});

describe('the scorer', () => {
  test('has the gradient that finite differences give, in its departures from the prior', () => {
    const random = seededRandom(4);
    const choices = [0, 2, 3].map((answer) => ({
      rows: uniformArray(15, 1, random).map((value, n) => (n % 5 === 4 ? 7 : 3 + value)),
      answer,
      weight: 1,
      visibility: 1,
    }));
    const standardising = new Standardising(choices, scorerFor({ bias: -1, weights: [0.3, 0, 0, 0, 0.1] }));
    const departures = uniformArray(7 * UNITS, 0.5, random);
    function loss() {
      const scorer = standardising.scorerWith(departures);
      return crossEntropy(choices.map(({ rows, answer }) => ({ scores: scorer.scores(rows), answer })));
    }
    const gradient = standardising.carryBack(standardising.scorerWith(departures).gradient(choices));
    // The last weight scales the linear part, and is fixed.
    for (let n = 0; n < gradient.length - 1; n++) {
      const before = loss();
      departures[n] += 1e-3;
      expect((loss() - before) / 1e-3).toBeCloseTo(gradient[n], 2);
      departures[n] -= 1e-3;
    }
    expect([...gradient.subarray(4 * UNITS, 5 * UNITS)].map(Math.abs)).toEqual(Array(UNITS).fill(0));
  });

  test('is the mean of its members, each of which learns by itself', () => {
    const random = seededRandom(9);
    const both = new Scorer(uniformArray(14 * UNITS, 1, random), 5);
    const members = [0, 1].map((member) => (values) => values.filter((_, n) => Math.floor(n / UNITS) % 2 === member));
    const choice = { rows: uniformArray(15, 1, random), answer: 1, weight: 1, visibility: 1 };
    const alone = members.map((partOf) => new Scorer(partOf(both.weights), 5));
    const [first, second] = alone.map((scorer) => scorer.scores(choice.rows));
    expectClose(
      both.scores(choice.rows),
      first.map((score, n) => (score + second[n]) / 2),
    );
    for (const [n, partOf] of members.entries())
      expectClose(partOf(both.gradient([choice])), alone[n].gradient([choice]));
  });

  test('has slopes that account exactly for a difference in score', () => {
    fc.assert(
      fc.property(fc.nat(), (seed) => {
        const random = seededRandom(seed);
        const scorer = new Scorer(uniformArray(14 * UNITS, 1, random), 5);
        const [row, baseline] = [uniformArray(5, 2, random), uniformArray(5, 2, random)];
        const explained = sum(scorer.slopes(row, baseline).map((slope, n) => slope * (row[n] - baseline[n])));
        expect(explained).toBeCloseTo(scorer.scores(row)[0] - scorer.scores(baseline)[0], 4);
      }),
      { seed: 1 },
    );
  });
});

describe('the team changes', () => {
  test('a newcomer is first from their first fixes, without retraining, and one who left is gone', async () => {
    const bugs = plantedTracker({ fixed: 1100, open: 0 }).map((bug) =>
      bug.owner === ADA && bug.id > 300 ? reassigned(bug, bug.id > 1070 ? 'new@example.org' : 'eve@example.org') : bug,
    );
    const { data } = await trained('fusion', historyOf(bugs.slice(0, 1070)));
    const [ranking] = await (await loadRanker('fusion', { data, history: historyOf(bugs) })).rank([
      draft('kettle steam valve'),
    ]);
    expect(ranking[0].login).toBe('new@example.org');
    expect(ranking.map(({ login }) => login)).not.toContain(ADA);
  });

  test("the lead's assignments count at once, and stop counting when withdrawn", async () => {
    const bugs = plantedTracker().map((bug) => (bug.id > 240 ? { ...bug, summary: 'glacier moraine crevasse' } : bug));
    const history = historyOf(bugs);
    const { ranker } = await trained('fusion', history);
    const report = draft('glacier crevasse');
    const before = await chanceOf(ranker, report, CY);
    ranker.setAssignments(['241', '242', '243'].map((id) => ({ id, login: CY, at: history.now })));
    expect(await firstFor(ranker, report)).toBe(CY);
    expect(await chanceOf(ranker, report, CY)).toBeGreaterThan(before + 0.2);
    ranker.setAssignments([]);
    expect(await chanceOf(ranker, report, CY)).toBe(before);
  });

  test('one who fixes their own reports is offered them, and one who only files is not', async () => {
    const bugs = plantedTracker({ fixed: 400 }).map((bug) => (bug.owner === DI ? { ...bug, creator: DI } : bug));
    const { ranker } = await trained('fusion', historyOf(bugs));
    expect(await chanceOf(ranker, draft('violin chord', { reporter: DI }), DI)).toBeGreaterThan(0.8);
    expect(await chanceOf(ranker, draft('kettle steam', { reporter: 'quinn@example.org' }), 'quinn@example.org')).toBe(
      0,
    );
  });
});

const strip =
  (...fields) =>
  (bug) => ({ ...bug, ...Object.fromEntries(fields.map((field) => [field, undefined])) });
const areasOf = (...lists) => Object.fromEntries(Object.keys(AREAS).map((login, n) => [login, lists[n].split(' ')]));

test.each([
  ['50 fixed bugs', { fixed: 50 }, (bug) => bug],
  ['summaries only', {}, strip('comments', 'creator')],
  ['no dates', {}, strip('comments', 'creation_time', 'last_change_time', 'cf_last_resolved')],
  ['no components', {}, strip('product', 'component')],
  [
    'Chinese',
    {
      joiner: '',
      filler: ['窗口', '按钮', '崩溃', '错误'],
      areas: areasOf('水壶 蒸汽 阀门', '发票 退款 收据', '彗星 轨道 星云', '和弦 旋律 节奏'),
    },
    (bug) => bug,
  ],
  [
    'German',
    {
      filler: ['Fenster', 'stürzt', 'nicht', 'beim'],
      areas: areasOf(
        'Kessel Überdruck Dampf',
        'Gebühr Rechnung Beleg',
        'Umlaufbahn Komet Himmelskörper',
        'Geige Töne Flöte',
      ),
    },
    (bug) => bug,
  ],
])('it learns from %s', async (_name, options, degrade) => {
  const bugs = plantedTracker(options).map(degrade);
  const history = historyOf(bugs);
  const rankings = await (await trained('fusion', history)).ranker.rank(history.bugs.slice(-12));
  expect(rankings.map(([first]) => first.login)).toEqual(bugs.slice(-12).map(({ owner }) => owner));
});

test('template lines are not read, a stack frame is one span, and similar fixes are the person’s own', async () => {
  const form = (n) => `\nProduct version: 2.${n}\nOperating system build: ${n}`;
  const bugs = plantedTracker().map((bug) => ({
    ...bug,
    creator: `user${bug.id % 7}`,
    comments: [{ text: bug.comments[0].text + form(bug.id) }, ...bug.comments.slice(1)],
  }));
  const frame = 'at org.quill.Kettle.boiler(Kettle.java:12)';
  const report = draft('steam valve', { description: `whistle\n  ${frame}${form(999)}` });
  const [{ tokens, templates, similarFixes }] = await (await trained('fusion', historyOf(bugs))).ranker.explain(
    report,
    [ADA],
  );
  const textOf = ({ field, start, end }) => report[field].slice(start, end);
  expect(tokens.map(textOf)).toEqual(['steam', 'valve', 'whistle', frame]);
  expect(templates.map(textOf)).toEqual([form(999).trim()]);
  expect(similarFixes.map((id) => bugs[id - 1].owner)).toEqual([ADA, ADA, ADA]);
});

describe('no model sees the future', () => {
  const bugs = plantedTracker({ fixed: 200, open: 0 }).map((bug) => ({
    ...bug,
    cf_last_resolved: isoTime(Date.parse(bug.creation_time) + 9 * DAY),
  }));
  const cutOff = Date.parse(bugs[150].creation_time);
  const isAfter = (time) => Date.parse(time) >= cutOff;
  const rewritten = bugs.map((bug) => ({
    ...bug,
    ...(isAfter(bug.cf_last_resolved) && { assigned_to: BO, resolution: bug.id % 2 ? 'FIXED' : 'WONTFIX' }),
    ...(isAfter(bug.creation_time) && { summary: 'kettle comet', component: 'Other', creator: CY }),
    comments: [
      ...bug.comments.filter((comment, n) => n === 0 || !isAfter(comment.creation_time)),
      { creator: DI, creation_time: isoTime(cutOff + bug.id * DAY), text: 'Mine.' },
    ],
  }));
  const asked = historyOf(bugs).bugs.slice(150, 160);

  test.each(['fusion', 'recent', 'atten-crnn', 'cbt-mf', 'grcnn', 'cbcf'])(
    'changing everything after the cut-off changes no score of %s',
    async (model) => {
      const rank = async (tracker, at = cutOff) => {
        const request = { model, history: historyOf(tracker), backend: 'wasm', seed: 1, epochs: 1, width: 16 };
        return (await rankRound({ cutOff: at, bugs: asked }, request, SILENT, runtime)).rankings;
      };
      const original = await rank(bugs);
      expect(await rank(rewritten)).toEqual(original);
      expect(await rank(rewritten, cutOff + 20 * DAY)).not.toEqual(await rank(bugs, cutOff + 20 * DAY));
    },
  );

  test('nor does it change a candidate or a feature of any source', async () => {
    const evidenceIn = async (tracker) => {
      const query = new Query(new Past(await indexesOf(historyOf(tracker))), asked[0], cutOff);
      const people = candidatesOf(query);
      return { who: people.map((person) => query.log.logins[person]), rows: featureRows(query, people) };
    };
    expect(await evidenceIn(rewritten)).toEqual(await evidenceIn(bugs));
  });
});

test('advice gets a weight only if it helps', () => {
  const cases = (adviserIsRight) =>
    Array.from({ length: 100 }, (_, n) => ({
      scores: [3, 3, 0],
      answer: n % 2,
      candidates: [ADA, BO],
      advice: [{ login: [ADA, BO][adviserIsRight ? n % 2 : (n >> 1) % 2], probability: 0.9 }],
    }));
  expect(fitAdviceWeight(cases(true))).toBeGreaterThan(0);
  expect(fitAdviceWeight(cases(false))).toBe(0);
});

test('calibration and coverage come out as worked by hand', () => {
  // 40 bugs at 90% of which all are right, then 60 at 55% of which half are.
  const trials = Array.from({ length: 100 }, (_, n) => ({
    confidence: n < 40 ? 0.9 : 0.55,
    rank: n < 40 || n % 2 ? 1 : 3,
    credit: Number(n < 40 || n % 2 === 1),
  }));
  expect(calibrationOf(trials).calibrationError).toBeCloseTo(0.4 * 0.1 + 0.6 * 0.05);
  const curve = precisionCurveOf(trials);
  expect(curve).toEqual([
    { confidence: 0.9, steps: 40, precision: 1 },
    { confidence: 0.55, steps: 100, precision: 0.7 },
  ]);
  // At 100 steps the standard error is 4.4 points.
  expect([0.75, 0.73, 0.7].map((target) => sureFrom(curve, target))).toEqual([0.9, 0.55, 0.55]);
  const many = (precision) => [{ confidence: 0.6, steps: 400, precision }];
  expect([sureFrom(many(0.5), 0.75), sureFrom(many(0.7), 0.75)]).toEqual([Infinity, Infinity]);
  // At 20 it is 9.7, which is more than may be forgiven.
  const few = (precision) => [{ confidence: 0.6, steps: 20, precision }];
  expect([sureFrom(few(0.71), 0.75), sureFrom(few(0.68), 0.75)]).toEqual([0.6, Infinity]);
});

test.each([
  ['shown', 1, 0.4],
  ['half shown', 0.5, 0.2],
])('chances of 60%% that come true at 40%% are calibrated to that, with the answers %s', (_, visibility, shown) => {
  const cases = range(2000).map((n) => ({
    scores: scoresFor(0.6),
    answer: Number(n >= 2000 * shown),
    visibility,
  }));
  expect(Math.abs(calibratedChance(0.6, fitCalibration(cases, UNCALIBRATED)) - 0.4)).toBeLessThan(0.02);
});

test('a pass draws each choice as often as its age calls for, to within one', () => {
  fc.assert(
    fc.property(fc.integer({ min: 1, max: 300 }), fc.integer({ min: 5, max: 900 }), fc.nat(), (count, half, seed) => {
      const drawn = countBy(passOver(count, half, seededRandom(seed)), (n) => n);
      const weights = range(count).map((n) => 0.5 ** ((count - 1 - n) / half));
      for (const [n, weight] of weights.entries())
        expect(Math.abs((drawn.get(n) ?? 0) - (count * weight) / sum(weights))).toBeLessThan(1 + 1e-6);
    }),
    { seed: 3, numRuns: 40 },
  );
});
