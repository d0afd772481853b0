// Every question but "who", on trackers with planted answers.
import { expect, test } from 'vitest';
import { areaUnderCurve } from '../../src/ml/evaluation/metrics';
import { seededRandom } from '../../src/ml/random';
import { learnPredictor } from '../../src/ml/triage/learning/learner';
import { chooseStep, WORTH_PROPOSING } from '../../src/ml/triage/next-step';
import { indexesOf } from '../../src/ml/triage/past/indexes';
import { presentOf } from '../../src/ml/triage/present';
import { Past, Query } from '../../src/ml/triage/query';
import { TARGETS } from '../../src/ml/triage/targets/targets';
import { Triager } from '../../src/ml/triage/triager';
import { range } from '../../src/shared/collections';
import { reportOf } from '../../src/shared/history';
import { DAY, isoTime } from '../../src/shared/time';
import { draft, historyOf, SILENT, trained } from '../support/history';
import { ADA, BO, CY, DI, NOBODY, plantedTracker, restBug } from '../support/planted';

const after = (bug, days) => isoTime(Date.parse(bug.creation_time) + days * DAY);
const edit = (when, field_name, removed, added) => ({ when, who: BO, changes: [{ field_name, removed, added }] });

/** Ada's bugs are moved, Bo's labelled, Cy's declined, and Di's reporters asked for a log. */
const tracker = plantedTracker({ fixed: 600, open: 0 }).map((bug) => ({
  ...bug,
  keywords: bug.owner === BO ? ['money'] : [],
  priority: bug.owner === BO ? 'P1' : 'P3',
  history: [
    ...(bug.owner === ADA ? [edit(after(bug, 0.2), 'component', 'General', 'Kitchen')] : []),
    ...(bug.owner === CY ? [] : [edit(after(bug, 0.5), 'assigned_to', NOBODY, bug.owner)]),
    edit(after(bug, 1), 'status', 'NEW', 'RESOLVED'),
  ],
  ...(bug.owner === ADA && { component: 'Kitchen' }),
  ...(bug.owner === CY && { resolution: 'WONTFIX', assigned_to: NOBODY }),
  ...(bug.owner === DI && {
    comments: [bug.comments[0], { creator: BO, creation_time: after(bug, 0.1), text: 'Could you attach the log?' }],
  }),
}));

const history = historyOf(tracker);
const { data, summary } = await trained('fusion', history);
const triager = new Triager(data, await presentOf(history), true);
const reportOn = (words) =>
  draft(`error ${words} window`, { description: 'crash slow button', reporter: 'quinn@example.org' });
const [kitchen, money, space, music] = ['kettle steam', 'invoice refund', 'comet nebula', 'violin chord'].map(reportOn);
const answer = (report) => triager.answer(report, true);

test('each answer is likely where it was planted, and unlikely elsewhere', () => {
  const firsts = (report) => {
    const { components, labels, priorities, lacks, outlook } = answer(report);
    const chance = (listed, name) =>
      listed.find(({ candidate }) => (candidate.component ?? candidate) === name).probability;
    return [
      chance(components, 'Kitchen'),
      chance(labels, 'money'),
      chance(priorities, 'P1'),
      1 - outlook.fixed,
      chance(lacks, 'log'),
    ].map(Math.round);
  };
  expect([kitchen, money, space, music].map(firsts)).toEqual([
    [1, 0, 0, 0, 0],
    [0, 1, 1, 0, 0],
    [0, 0, 0, 1, 0],
    [0, 0, 0, 0, 1],
  ]);
});

test('a reason counts the bugs that it cites, and the heat lies on the telling words', () => {
  const [{ text, bugs }] = answer(kitchen).components[0].reasons;
  expect(text).toBe(`${bugs.length} of the 10 most similar bugs are there`);
  expect(new Set(bugs.map((id) => tracker[id - 1].component))).toEqual(new Set(['Kitchen']));
  const hottest = (report, { tokens }) =>
    tokens
      .toSorted((a, b) => b.weight - a.weight)
      .slice(0, 2)
      .map(({ field, start, end }) => report[field].slice(start, end))
      .sort();
  expect(hottest(kitchen, triager.componentHeat(kitchen, { product: 'Quill', component: 'Kitchen' }))).toEqual([
    'kettle',
    'steam',
  ]);
  expect(hottest(money, triager.labelHeat(money, 'money'))).toEqual(['invoice', 'refund']);
});

test('only the question with no examples keeps its default', () => {
  expect(summary.defaults).toEqual(['duplicate']);
});

test("assignments and moves can be sure, but not another model's assignments", async () => {
  expect(chooseStep({ assign: 0.99 }, triager.curves, 0.75).grade).toBe('sure');
  expect(chooseStep({ move: 0.999 }, triager.curves, 0.75).grade).toBe('sure');
  expect(chooseStep({ duplicate: 0.99 }, triager.curves, 0.75).grade).toBe('guess');
  expect(chooseStep({ assign: 0.99 }, new Triager(data, await presentOf(history), false).curves, 0.75).grade).toBe(
    'likely',
  );
});

test('where owners are drawn by lot, no assignment is sure', async () => {
  const random = seededRandom(5);
  const history = historyOf(
    plantedTracker({ fixed: 600 }).map((bug) =>
      bug.resolution
        ? { ...bug, assigned_to: [ADA, BO, CY][Math.floor(3 * random())], comments: bug.comments.slice(0, 1) }
        : bug,
    ),
  );
  const { data, ranker } = await trained('fusion', history);
  const triager = new Triager(data, await presentOf(history), true);
  const reports = history.bugs.slice(-12).map(reportOf);
  for (const [n, [first]] of (await ranker.rank(reports)).entries()) {
    const { grade, probability } = chooseStep(
      triager.optionsFor(triager.answer(reports[n]), first, false),
      triager.curves,
      0.75,
    );
    expect([grade === 'sure', probability < 0.6]).toEqual([false, true]);
  }
});

test('a stack trace finds its closed original, with the copies of that as one group', async () => {
  const trace = (line) =>
    ['Boiler.heat', 'Valve.open', 'Main.run'].map((frame) => `  at org.quill.${frame}(File.java:${line})`).join('\n');
  const closed = (id, fields) =>
    restBug(id, { status: 'RESOLVED', cf_last_resolved: after(restBug(id), 0.1), ...fields });
  const history = historyOf([
    ...plantedTracker({ open: 0 }),
    closed(241, { summary: 'Freezes', description: trace(10), resolution: 'FIXED', assigned_to: ADA }),
    closed(242, { summary: 'Hangs', description: trace(12), resolution: 'DUPLICATE', dupe_of: 241 }),
    restBug(243, { summary: 'Stops dead', description: trace(99) }),
    restBug(244, { summary: 'Stops dead', description: trace(99) }),
  ]);
  const triager = new Triager(undefined, await presentOf(history), true);
  const { duplicates } = triager.answer(history.bugs.at(-2), true);
  expect(duplicates[0].candidate).toEqual({ id: '241', copies: ['242'] });
  expect(duplicates[0].reasons.map(({ text }) => text)).toContain('Their stack traces match');
  expect(duplicates.map(({ candidate }) => candidate.id).filter((id) => id > 241)).toEqual([]);
  expect(triager.answer(history.bugs.at(-1)).duplicates[0].candidate.id).toBe('243');
});

test("a copy's chance follows how often the tracker has lately closed copies as duplicates", async () => {
  const bugs = plantedTracker({ fixed: 1600, open: 0 });
  const chanceIfRecordedUntil = async (last) => {
    const history = historyOf(
      bugs.map((bug, n) => {
        const summary = `${bug.summary} e${n}x f${n}x`;
        if (n % 10 !== 9) return { ...bug, summary };
        const original = bugs[n - 1];
        const copy = {
          ...bug,
          summary: `${original.summary} e${n - 1}x f${n - 1}x`,
          comments: [{ ...bug.comments[0], text: original.comments[0].text }],
        };
        return n < last ? { ...copy, resolution: 'DUPLICATE', dupe_of: original.id } : copy;
      }),
    );
    const triager = new Triager((await trained('fusion', history)).data, await presentOf(history), true);
    const [{ candidate, probability }] = triager.answer(reportOf(history.bugs.at(-1))).duplicates;
    expect(candidate.id).toBe('1599');
    return probability;
  };
  expect(await chanceIfRecordedUntil(1590)).toBeGreaterThan(0.8);
  expect(await chanceIfRecordedUntil(1100)).toBeLessThan(0.15);
});

test('however many copies are open, each points at the first, and a vague report stays unsure', async () => {
  const text = { summary: 'Glacier moraine slides overnight', description: 'The crevasse opens under the serac.' };
  const copies = range(8).map((n) => restBug(241 + n, { ...text, creator: `user${n}@example.org` }));
  const history = historyOf([...plantedTracker({ open: 0 }), ...copies]);
  const { data, ranker } = await trained('fusion', history);
  const triager = new Triager(data, await presentOf(history), true);
  for (const copy of history.bugs.slice(-7)) {
    const [{ candidate, probability }] = triager.answer(copy).duplicates;
    expect([candidate.id, probability > 0.5]).toEqual(['241', true]);
  }
  // Every replayed assignment was right here, which says nothing of one that is far less clear.
  const vague = draft('window crash', { reporter: 'quinn@example.org' });
  const [[first]] = await ranker.rank([vague]);
  expect(triager.optionsFor(triager.answer(vague), first, false).assign).toBeLessThan(first.probability + 0.1);
});

test('a project with one fix keeps its only fixer', async () => {
  const { ranker, summary } = await trained('fusion', historyOf(plantedTracker({ fixed: 1, open: 2 })));
  expect((await ranker.rank([draft('anything')]))[0][0].login).toBe(plantedTracker()[0].owner);
  expect(summary.defaults).toContain('who');
});

test('whoever volunteers or holds the like of it rises', async () => {
  const offer = { creator: CY, creation_time: after(restBug(241), 0.1), text: "I'll take this." };
  const held = range(3).map((n) =>
    restBug(242 + n, { summary: 'glacier moraine', assigned_to: DI, last_change_time: after(restBug(242 + n), 0.2) }),
  );
  const history = historyOf([...plantedTracker({ open: 0 }), restBug(241, { comments: [offer] }), ...held]);
  const { ranker } = await trained('fusion', history);
  const [offered, alike] = await ranker.rank([history.bugs[240], draft('glacier moraine')]);
  expect([offered[0].login, alike[0].login]).toEqual([CY, DI]);
});

test('answers that have had little time to show do not lower a chance', async () => {
  const random = seededRandom(2);
  const choices = range(4000).map(() => ({
    rows: Float32Array.of(random()),
    weight: 1,
    visibility: 0.5,
    answer: Number(random() > 0.6 * 0.5),
  }));
  const problem = { features: [{ name: 'noise' }], prior: { bias: 0, weights: {} }, learning: { pull: 0 } };
  const { predictor } = await learnPredictor(problem, choices, choices.length, random, SILENT);
  expect(predictor.chances({ rows: Float32Array.of(0.5) })[0]).toBeCloseTo(0.6, 1);
});

test.each([
  [{ assign: 0.4, duplicate: 0.6, park: 0.9 }, 'duplicate'],
  [{ assign: 0.45, duplicate: 0.35, park: 0.5 }, 'assign'],
  [{ assign: 0.2, move: 0.4, park: 0.5 }, 'move'],
  [{ assign: 0.1, needinfo: 0.4, park: 0.9 }, 'needinfo'],
  [{ assign: 0.1, park: 0.9 }, 'park'],
  [{ assign: 0.1, park: 0.9, mayPark: false }, 'assign'],
  [{ assign: 0.1, reporter: 0.5, park: 0.3 }, 'reporter'],
  [{ assign: 0.05, reporter: 0.08, park: 0.8 }, 'reporter'],
  [{ assign: 0.05, reporter: 0.08, park: 0.8, isReporterOutsider: true }, 'assign'],
  [{ assign: 0.05, reporter: 0.3, park: 0.6, isReporterOutsider: true }, 'reporter'],
  [{ park: 0.2 }, 'park'],
])('the step for %o is %s, and a guess until replay has measured it', (options, kind) => {
  expect(chooseStep(options, null, 0.75)).toMatchObject({ kind, grade: 'guess' });
});

test('the area under the curve counts ties as halves', () => {
  const trials = [
    [0.9, 1],
    [0.5, 1],
    [0.5, 2],
    [0.1, 2],
  ].map(([confidence, rank]) => ({ confidence, rank }));
  expect([areaUnderCurve(trials), areaUnderCurve(trials.slice(0, 2))]).toEqual([3.5 / 4, null]);
});

test('rewriting everything after a time changes no feature of any target as of that time', async () => {
  const slow = tracker.slice(0, 200).map((bug) => ({
    ...bug,
    cf_last_resolved: after(bug, 9),
    ...(bug.id % 9 === 0 && { resolution: 'DUPLICATE', dupe_of: bug.id - 5 }),
    history: bug.history.map((entry, n) => ({ ...entry, when: after(bug, 2 + 2 * n) })),
  }));
  const time = Date.parse(slow[150].creation_time);
  const isAfter = (when) => Date.parse(when) >= time;
  const rewritten = slow.map((bug) => {
    const history = bug.history.map((entry) =>
      isAfter(entry.when) ? edit(entry.when, entry.changes[0].field_name, entry.changes[0].removed, DI) : entry,
    );
    const isRewritten = (field) =>
      history.some(({ when, changes }) => isAfter(when) && changes[0].field_name === field);
    return {
      ...bug,
      history,
      ...(isRewritten('component') && { component: DI }),
      ...(isRewritten('assigned_to') && { assigned_to: DI }),
      ...(isAfter(bug.cf_last_resolved) && {
        resolution: bug.id % 2 ? 'DUPLICATE' : 'INVALID',
        dupe_of: 3,
        keywords: ['late'],
        priority: 'P5',
      }),
      ...(bug.id > 151 && { summary: 'kettle comet', creator: CY }),
      comments: [
        ...bug.comments.filter((comment, n) => n === 0 || !isAfter(comment.creation_time)),
        { creator: DI, creation_time: isoTime(time + bug.id * DAY), text: 'Which version?' },
      ],
    };
  });
  const commitsBy = (late) =>
    slow.map((bug) => ({
      at: Date.parse(bug.creation_time),
      author: isAfter(bug.creation_time) ? late : bug.owner,
      subject: bug.summary,
      paths: [`src/${bug.summary.split(' ')[1]}.c`],
      cites: [],
    }));
  async function rowsIn(bugs, commits, at) {
    const history = historyOf(bugs, [NOBODY], commits);
    const query = new Query(new Past(await indexesOf(history)), reportOf(history.bugs[150]), at);
    return Object.values(TARGETS).map((target) => target.describe(query).rows);
  }
  const original = await rowsIn(slow, commitsBy(ADA), time);
  expect(original.map(({ length }) => length)).not.toContain(0);
  expect(await rowsIn(rewritten, commitsBy(BO), time)).toEqual(original);
  const [later, laterRewritten] = [
    await rowsIn(slow, commitsBy(ADA), time + 20 * DAY),
    await rowsIn(rewritten, commitsBy(BO), time + 20 * DAY),
  ];
  for (const [n, rows] of later.entries()) expect(laterRewritten[n]).not.toEqual(rows);
});

test('a bug in a new component is not taken for misfiled, as one in none is', () => {
  const chanceOfMove = (component) => answer({ ...money, component }).components[0].probability;
  expect(chanceOfMove('Billing')).toBeLessThan(WORTH_PROPOSING.move);
  expect(chanceOfMove('')).toBeGreaterThan(0.8);
});
