import { execFileSync } from 'node:child_process';
import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test, vi } from 'vitest';
import { findSurges } from '../../src/main/history/surges';
import { connect } from '../../src/main/store/sqlite';
import { keepFirstForecasts } from '../../src/main/store/track-record';
import { seededRandom } from '../../src/ml/random';
import { range } from '../../src/shared/collections';
import { DAY, isoTime } from '../../src/shared/time';
import { commandLine } from '../support/command-line';
import { SAM } from '../support/living-bugzilla';
import { ADA, BO, jsonLines, NOBODY, plantedTracker, restBug, START } from '../support/planted';
import { projectWith } from '../support/project';
import { firstMeeting } from '../support/weeks';

const assign = (login) => ({ kind: 'assign', login });
const bugsOf = async (project, { key }) => (await project.call('overviewBugs', { key })).sort((a, b) => a - b);
const listed = async (project, figures) =>
  Object.fromEntries(
    await Promise.all(Object.entries(figures).map(async ([name, figure]) => [name, await bugsOf(project, figure)])),
  );

describe('the overview', () => {
  test.each(['history', 'comments', 'days'])(
    'says what happened since the last meeting, from "%s" exports',
    async (form) => {
      const { tracker, lead } = await firstMeeting(form);
      for (const id of [9, 10]) await lead.decide(id, assign(ADA));
      await lead.call('finishMeeting');
      tracker.wait(7);
      tracker.file(15);
      tracker.reopen(1);
      tracker.close(10, BO);
      await lead.pull(form);
      expect(await listed(lead, (await lead.call('overview')).sinceMeeting)).toEqual({
        new: ['15'],
        returned: ['1'],
        closed: ['10'],
        unapplied: ['9'],
      });
    },
  );

  test('counts each week’s flow, backlog and wait from the history', async () => {
    const { tracker, lead } = await firstMeeting();
    tracker.wait(8);
    tracker.edit(9, BO, { assigned_to: ADA });
    tracker.close(10, BO);
    tracker.wait(7.5);
    for (const id of [15, 16, 17]) tracker.file(id);
    tracker.edit(9, ADA, { assigned_to: NOBODY });
    await lead.pull();
    const { weeks } = await lead.call('overview');
    expect(
      weeks.map(({ filed, closed, untriaged, triaged }) => [
        filed.count,
        closed.count,
        untriaged.count,
        triaged.days && Math.round(triaged.days),
      ]),
    ).toEqual([
      [14, 8, 6, 0],
      [0, 1, 4, 8],
      [3, 0, 8, null],
    ]);
    expect(await bugsOf(lead, weeks[1].untriaged)).toEqual(['11', '12', '13', '14']);
  });

  test('leaves unknown what an export without history cannot show, and narrows to a component', async () => {
    const project = await projectWith(
      plantedTracker().map((bug) => ({ ...bug, component: bug.id % 2 ? 'Lid' : 'Spout' })),
    );
    const [all, lid] = [
      await project.call('overview'),
      await project.call('overview', { place: { product: 'Quill', component: 'Lid' } }),
    ];
    expect(all.weeks.map(({ filed, untriaged }) => [filed.count, untriaged?.count])).toEqual([
      ...Array(11).fill([14, undefined]),
      [14, 12],
    ]);
    expect([lid.weeks[3].filed.count, lid.untriaged.count]).toEqual([7, 6]);
  });

  test('lists what needs attention', async () => {
    const { tracker, lead } = await firstMeeting();
    await lead.decide(9, { kind: 'needinfo', text: 'Which?' });
    for (const id of [10, 11]) await lead.decide(id, assign(ADA));
    await lead.send();
    await lead.call('setPerson', { login: ADA, facts: { capacity: 1, awayUntil: Date.now() + 99 * DAY } });
    tracker.wait(15);
    tracker.edit(12, SAM, { severity: 'critical' });
    for (const id of [15, 16, 17]) tracker.file(id);
    await lead.pull();
    expect(await listed(lead, (await lead.call('overview')).attention)).toEqual({
      severe: ['12'],
      overdue: ['12', '13', '14'],
      unanswered: ['9'],
      inactive: ['10', '11'],
      conflicts: [],
    });
    const [ada] = (await lead.call('teamRisks')).overCapacity;
    expect([ada.load, await bugsOf(lead, ada)]).toEqual([2, ['10', '11']]);
  });
});

describe('surges', () => {
  /** Half a year of bugs from many people, and then `last`. */
  const quietThen = (last) => [
    ...plantedTracker({ fixed: 360, open: 0 }).map((bug) => ({
      ...bug,
      creator: `user${bug.id}@example.org`,
      component: `Part ${bug.id % 7}`,
    })),
    ...last.map((fields, n) =>
      restBug(400 + n, { creator: `new${n}@example.org`, creation_time: isoTime(START + 180 * DAY + n), ...fields }),
    ),
  ];
  const surgesIn = async (bugs) => (await (await projectWith(bugs)).call('overview')).surges;

  test('a component, or a group of reports across components, far above its rate is one', async () => {
    expect(await surgesIn(quietThen(range(12).map(() => ({ component: 'Part 1' }))))).toMatchObject([
      { kind: 'component', name: 'Quill › Part 1', count: 14 },
    ]);
    expect(
      await surgesIn(quietThen(range(7).map((n) => ({ component: `Part ${n}`, summary: 'Teapot explodes' })))),
    ).toMatchObject([{ kind: 'words', name: '“Teapot”, “explodes”', count: 7 }]);
  });

  test('one person’s list of tasks is none, and a restricted bug’s words are never quoted', async () => {
    expect(await surgesIn(quietThen(range(12).map(() => ({ component: 'Part 1', creator: ADA }))))).toEqual([]);
    expect(
      await surgesIn(
        quietThen(range(7).map((n) => ({ component: `Part ${n}`, summary: 'Password leaks', groups: ['staff'] }))),
      ),
    ).toEqual([]);
  });

  test('a tracker that is bursty by habit raises its own threshold', () => {
    const random = seededRandom(1);
    const week = (weeksAgo, topic, count) =>
      range(count).map((n) => ({ id: `${weeksAgo} ${n}`, weeksAgo, reporter: String(n), topics: [topic] }));
    const steady = range(40).flatMap((weeksAgo) => week(weeksAgo, 'steady', 3));
    const bursts = range(39).flatMap((n) => week(n + 1, `burst ${n}`, 10 + Math.floor(10 * random())));
    expect(findSurges([...steady, ...week(0, 'new', 8)], false)).toMatchObject([{ topic: 'new' }]);
    expect(findSurges([...steady, ...bursts, ...week(0, 'new', 8)], false)).toEqual([]);
  });
});

test('a report names the bugs that need attention as text, and only counts restricted ones', () => {
  const { write, one, raw } = commandLine();
  const summary = '<img src=x onerror=alert(1)> | [a](b)';
  const bugs = [
    ...plantedTracker(),
    restBug(253, { severity: 'blocker', summary }),
    restBug(254, { severity: 'blocker', summary: 'Password leaks', groups: ['staff'] }),
  ];
  one('import', write('bugs.jsonl', jsonLines(bugs)));
  const [page, markdown, json] = ['html', 'markdown', 'json'].map((format) => raw('report', '--format', format).stdout);
  expect(JSON.parse(json).attention.severe).toEqual({
    count: 2,
    restricted: 1,
    bugs: [{ id: '253', summary, holder: null, link: null }],
  });
  expect(page).toContain('&lt;img src=x onerror=alert(1)&gt;');
  expect(page).not.toMatch(/<img|<script|<link|url\(/);
  expect(markdown).toContain('\\<img src=x onerror=alert(1)\\> \\| \\[a\\](b)');
  expect([page, markdown, json].join()).not.toMatch(/Password|\b254\b(?!\.)/);
});

describe('the track record', () => {
  function forecast(lead, steps) {
    const db = connect(lead.path);
    keepFirstForecasts(
      db,
      Object.entries(steps).map(([id, step]) => ({ id, next: { grade: 'sure', probability: 0.8, ...step } })),
    );
    db.close();
  }
  const rowOf = async (lead) => (await lead.call('trackRecord')).rows[0];

  test.each([
    ['the person resolved it', (tracker) => tracker.close(9, ADA), 'history', 1, 1],
    ['another developer resolved it', (tracker) => tracker.close(9, BO), 'history', 0, 1],
    ['a tester resolved it', (tracker) => tracker.close(9, SAM), 'history', 1, 1],
    ['it was fixed, by whom the export does not say', (tracker) => tracker.close(9, BO), 'csv', 1, 1],
    ['it was handed on', (tracker) => [tracker.edit(9, ADA, { assigned_to: BO }), tracker.close(9, BO)], 'csv', 0, 0],
  ])('an assignment that was taken does not prove itself: %s', async (_name, events, form, right, stuck) => {
    const { tracker, lead } = await firstMeeting(form);
    forecast(lead, { 9: assign(ADA) });
    await lead.decide(9, assign(ADA));
    tracker.edit(9, SAM, { assigned_to: ADA });
    await lead.pull(form);
    expect(await rowOf(lead)).toMatchObject({ right: { of: 0 }, accepted: { hits: 1, of: 1 }, stuck: { of: 0 } });
    events(tracker);
    await lead.pull(form);
    expect(await rowOf(lead)).toMatchObject({ right: { hits: right, of: 1 }, stuck: { hits: stuck, of: 1 } });
  });

  test('only the first forecast counts, and one that was not taken is judged by the tracker', async () => {
    const { tracker, lead } = await firstMeeting();
    const duplicate = { kind: 'duplicate', id: '1' };
    forecast(lead, { 9: duplicate, 10: duplicate, 11: duplicate, 12: duplicate });
    forecast(lead, { 9: assign(ADA) });
    await lead.decide(11, { kind: 'duplicate', of: '1' });
    await lead.decide(12, assign(BO));
    await lead.send();
    tracker.edit(9, BO, { status: 'RESOLVED', resolution: 'DUPLICATE', dupe_of: 11 });
    tracker.close(10, BO);
    await lead.pull();
    expect((await lead.call('trackRecord')).rows).toMatchObject([
      { kind: 'duplicate', forecasts: 4, right: { hits: 1, of: 2 }, accepted: { hits: 1, of: 2 } },
    ]);
  });

  test('the report says when sure steps fall below the target', async () => {
    const { tracker, lead } = await firstMeeting();
    const ids = range(20).map((n) => 20 + n);
    for (const id of ids) tracker.file(id);
    await lead.pull();
    forecast(lead, Object.fromEntries(ids.map((id) => [id, assign(ADA)])));
    for (const id of ids)
      tracker.edit(id, BO, { assigned_to: id % 2 ? ADA : BO, status: 'RESOLVED', resolution: 'FIXED' });
    await lead.pull();
    expect((await lead.call('report', { format: 'markdown' })).text).toContain(
      'right in 50% of 20 cases, which is below your target of 75%',
    );
  });
});

test('the clean-up offers batches, and decides nothing until one is accepted', async () => {
  const { tracker, lead } = await firstMeeting();
  await lead.decide(9, { kind: 'needinfo', text: 'Which?' });
  await lead.decide(10, assign(ADA));
  await lead.send();
  await lead.call('setPerson', { login: ADA, facts: { hasLeft: true } });
  const repository = join(lead.folder, 'repository');
  vi.useRealTimers();
  // All in one second, as after a rebase.
  const env = { ...process.env, GIT_COMMITTER_DATE: isoTime(Date.now()) };
  const git = (...args) =>
    execFileSync('git', ['-c', 'user.name=Bo', '-c', `user.email=${BO}`, ...args], { stdio: 'ignore', env });
  git('init', repository);
  for (const subject of ['Fix bug 11: margins', 'Work around bug 12', 'Fix #13', 'Revert "Fix #13"'])
    git('-C', repository, 'commit', '--allow-empty', '-m', subject);
  await lead.run('startReadingRepository', { path: repository });
  await lead.run('startUpdate');
  const batches = Object.fromEntries((await lead.call('cleanUps')).map(({ kind, items }) => [kind, items]));
  expect(batches).toMatchObject({
    committed: [{ id: '11', decision: { kind: 'close', resolution: 'FIXED' } }],
    unanswered: [{ id: '9', decision: { kind: 'close' } }],
    orphaned: [{ id: '10', decision: assign(BO) }],
  });
  expect([await lead.call('outbox'), tracker.writes.length]).toEqual([[], 2]);
});

describe('unattended', () => {
  test('two refreshes at once count the news once, and a failure is in the exit status', async () => {
    const { write, one, start, wordsFor, raw, lines } = commandLine();
    const bugs = plantedTracker();
    expect(one('refresh', write('first.jsonl', jsonLines(bugs.slice(0, 250))))).toMatchObject({
      new: 250,
      returned: 0,
      needsTriage: 10,
      trained: ['fusion'],
    });
    const week = write('week.jsonl', jsonLines(bugs));
    const ends = await Promise.all([0, 1].map(() => start(wordsFor(['refresh', week, '--json'])).ended));
    expect(ends.map(({ stdout }) => JSON.parse(stdout).new).sort()).toEqual([0, 2]);
    expect(raw('refresh', write('bad.jsonl', '{"id": 1')).status).toBe(1);
    expect(lines('queue', '--step', 'assign', '--component', 'General', 'Lid', '--limit', '1')).toMatchObject([
      {
        id: '252',
        place: 'triage',
        reason: 'new',
        holder: null,
        ageDays: expect.any(Number),
        next: { kind: 'assign' },
      },
    ]);
  });

  test('a watched folder is read only once turned on, alerts once to a severe bug, and quotes no restricted one', async () => {
    const project = await projectWith([restBug(1, { severity: 'blocker' })]);
    const folder = join(project.folder, 'inbox');
    mkdirSync(folder);
    async function arrive(...bugs) {
      await new Promise((resolve) => setTimeout(resolve, 20));
      writeFileSync(join(folder, `${bugs[0].id}.json`), jsonLines(bugs));
      vi.setSystemTime(Date.now() + 3005);
      await project.call('checkUnattended').finally(vi.useRealTimers);
      await vi.waitFor(
        async () => expect((await project.call('status')).jobs.every(({ outcome }) => outcome)).toBe(true),
        10_000,
      );
      return project.call('checkUnattended');
    }
    expect([await arrive(restBug(2, { severity: 'blocker' })), await project.view('all')]).toEqual([[], ['1']]);
    await project.call('setUnattended', { folder });
    expect(await arrive(restBug(3), restBug(4, { severity: 'critical' }))).toEqual([
      { title: '1 severe bug has no owner', text: '4: Fault 4', ids: ['4'] },
    ]);
    expect(await arrive(restBug(5, { severity: 'blocker', groups: ['staff'] }))).toMatchObject([
      { text: 'Open Whofix to see more.' },
    ]);
    expect([await project.call('checkUnattended'), await project.call('log')]).toEqual([[], []]);
  });
});
