import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { merge } from '../../src/main/history/merge';
import { connect } from '../../src/main/store/sqlite';
import { recordOf } from '../../src/main/trackers/reader';
import { range } from '../../src/shared/collections';
import { isoTime, MINUTE } from '../../src/shared/time';
import { commandLine } from '../support/command-line';
import { SAM } from '../support/living-bugzilla';
import { ADA, BO, jsonLines, later, NOBODY, plantedTracker, restBug } from '../support/planted';
import { newProject, projectWith } from '../support/project';
import { firstMeeting } from '../support/weeks';

const filesHold = (folder, word) =>
  readdirSync(folder).some((name) => name.includes('.whofix') && readFileSync(join(folder, name)).includes(word));

test('merging never blanks a field or loses a comment, and a second time changes nothing', () => {
  const maybe = (values) => fc.constantFrom(null, ...values);
  const comment = fc.nat(5).map((n) => ({ author: ADA, at: n * MINUTE, text: `Note ${n}`, isPrivate: false }));
  const record = fc
    .record({
      summary: maybe(['a', 'b']),
      description: maybe(['', 'long text']),
      status: maybe(['NEW', 'RESOLVED']),
      assignee: maybe(['ada', ADA, BO]),
      changedAt: maybe([1, 2, 3]),
      comments: fc.uniqueArray(comment, { selector: ({ at }) => at }),
    })
    .map((fields) => recordOf({ id: '1', ...fields }));
  fc.assert(
    fc.property(record, record, (stored, incoming) => {
      const { record: merged, past } = merge(stored, incoming);
      for (const field of Object.keys(merged))
        if (merged[field] === null) expect([stored[field], incoming[field]]).toEqual([null, null]);
      expect(merged.comments).toEqual(expect.arrayContaining([...stored.comments, ...incoming.comments]));
      if (stored.status && incoming.changedAt && stored.changedAt > incoming.changedAt)
        expect(merged.status).toBe(stored.status);
      expect(merge(merged, incoming, { past }).record).toEqual(merged);
    }),
    { seed: 1, numRuns: 1000 },
  );
});

test('what differs between two exports is a change, until the tracker’s own history tells it', async () => {
  const { tracker, lead } = await firstMeeting('comments');
  tracker.edit(9, BO, { assigned_to: ADA, keywords: ['easy'] });
  await lead.pull('comments');
  const observed = { author: null, isObserved: true };
  expect((await lead.bug(9)).changes).toMatchObject([
    { field: 'assigned_to', removed: NOBODY, added: ADA, ...observed },
    { field: 'keywords', added: 'easy', ...observed },
  ]);
  await lead.pull('history');
  expect((await lead.bug(9)).changes.map(({ author }) => author)).toEqual([BO, BO]);
});

describe('dates', () => {
  test.each(['days', 'undated'])(
    'with "%s", the later import wins with a warning, unless it was seen before',
    async (form) => {
      const { tracker, lead } = await firstMeeting(form);
      const morning = tracker.export(form);
      tracker.close(9, ADA);
      expect((await lead.pull(form)).warnings.join()).toContain("this import's was taken, for 1 bug (9)");
      expect((await lead.importText(morning)).warnings.join()).toContain('was seen before');
      expect((await lead.bug(9)).resolution).toBe('FIXED');
    },
  );

  test('an undated export never reverts to a state that the history holds, and a later day is no repeat', async () => {
    const { tracker, lead } = await firstMeeting();
    tracker.edit(9, BO, { assigned_to: ADA });
    const stale = tracker.export('undated');
    tracker.edit(9, BO, { assigned_to: BO });
    await lead.pull();
    await lead.importText(stale);
    expect((await lead.bug(9)).assignee).toBe(BO);
    tracker.wait(1);
    tracker.edit(9, BO, { priority: 'P1' });
    await lead.pull('days');
    tracker.edit(9, BO, { assigned_to: NOBODY, priority: 'P3' });
    await lead.pull('days');
    expect(await lead.bug(9)).toMatchObject({ assignee: NOBODY, priority: 'P3' });
  });

  test.each(['last_change_time', 'creation_time'])('a %s in the future is named, and moves nothing', async (field) => {
    const { tracker, lead } = await firstMeeting();
    tracker.file(15);
    tracker.bugs.get(15)[field] = '2099-01-01T00:00:00Z';
    expect((await lead.pull()).warnings).toEqual([expect.stringMatching(/ahead of this computer's clock.*\(15\)/)]);
    await lead.call('finishMeeting');
    tracker.file(16);
    tracker.close(15, ADA);
    await lead.pull();
    expect([await lead.view('meeting'), (await lead.bug(15)).resolution]).toEqual([['16'], 'FIXED']);
    expect((await lead.call('status')).project.lastActivity).toBeLessThanOrEqual(Date.now());
  });
});

describe('text', () => {
  test('what was edited out leaves the bug, the search and the file, and no stale export brings it back', async () => {
    const secrets = range(40).map((n) => `xyzzy${n}plugh`);
    const filler = (n) => 'It fails. '.repeat(1 + ((n * 131) % 3000));
    const withText = (bug, text) => ({
      ...bug,
      summary: `Fault ${text}`,
      comments: [bug.comments[0], { ...bug.comments[0], creator: BO }].map((each) => ({
        ...each,
        text: `${text} ${filler(bug.id)}`,
      })),
    });
    const bugs = plantedTracker().map((bug, n) => withText(bug, n % 6 === 0 ? (secrets[n / 6] ?? '') : ''));
    const project = await projectWith(bugs.slice(0, 100));
    await project.importBugs(bugs);
    await project.run('startTraining');
    expect([await project.view('all', { search: secrets[3] }), filesHold(project.folder, secrets[3])]).toEqual([
      ['19'],
      true,
    ]);
    await project.importBugs(bugs.map((bug) => later(withText(bug, ''), {})));
    await project.importBugs(bugs);
    expect(await project.bug(19)).toMatchObject({ summary: 'Fault ', comments: [{ text: ` ${filler(19)}` }] });
    expect([await project.view('all', { search: 'xyzzy' }), filesHold(project.folder, 'plugh')]).toEqual([[], false]);
  });

  test('a text that an export cut short replaces nothing', async () => {
    const [summary, description] = ['Margin is cut off '.repeat(5).trim(), 'word '.repeat(8000)];
    const project = await projectWith([restBug(1, { summary, description })]);
    await project.importText(
      `Bug ID,Summary,Description,Changed\n1,${summary.slice(0, 57)}...,${description.slice(0, 32_767)},2021-01-01\n`,
    );
    expect(await project.bug(1)).toMatchObject({ summary, description });
  });

  test('a search finds a word within Chinese, and an id with its #', async () => {
    const project = await projectWith([
      restBug(1, { summary: '保存文件时打印预览窗口崩溃' }),
      restBug(2, { summary: '打开文件后水印消失 1' }),
    ]);
    expect([await project.view('all', { search: '打印' }), await project.view('all', { search: '#1' })]).toEqual([
      ['1'],
      ['1', '2'],
    ]);
  });
});

describe('taking back the last import', () => {
  const everything = (lead) =>
    Promise.all([
      lead.call('accounts'),
      lead.call('choices'),
      lead.call('outbox'),
      lead.call('queueSizes'),
      lead.view('all'),
      lead.view('all', { search: 'calendar' }),
      ...[9, 10].map(lead.bug),
    ]);

  test('puts back bugs, people, places and decisions, and only once', async () => {
    const { tracker, lead } = await firstMeeting();
    await lead.decide(9, { kind: 'assign', login: ADA });
    const before = await everything(lead);
    tracker.edit(9, BO, { assigned_to: 'eve@example.org', comment: 'Mine.' });
    tracker.close(10, BO);
    tracker.file(15);
    await lead.pull();
    expect(await lead.call('takeBackImport')).toMatchObject({ added: 1, updated: 2 });
    expect(await everything(lead)).toEqual(before);
    await expect(lead.call('takeBackImport')).rejects.toThrow('no import to take back');
    expect(await lead.pull()).toMatchObject({ added: 1, updated: 2, conflicts: 1 });
  });

  test('keeps removed text removed, and what a send has read since', async () => {
    const { tracker, lead } = await firstMeeting();
    tracker.file(15, 'Log in with xyzzyplugh.');
    await lead.pull();
    tracker.bugs.get(15).comments[0].text = 'Log in.';
    for (const id of [9, 15]) tracker.edit(id, SAM, { priority: 'P1' });
    await lead.pull();
    await lead.decide(9, { kind: 'assign', login: ADA });
    await lead.send();
    await lead.call('takeBackImport');
    expect([await lead.bug(15), await lead.bug(9)]).toMatchObject([
      { priority: 'P3', description: 'Log in.' },
      { assignee: ADA, decisions: [{ state: 'applied' }] },
    ]);
    expect(filesHold(lead.folder, 'xyzzyplugh')).toBe(false);
  });

  test('of a first import leaves an empty project, whose decisions come back with their bugs', async () => {
    const { lead } = await firstMeeting();
    await lead.decide(9, { kind: 'assign', login: ADA });
    await lead.call('takeBackImport');
    expect([await lead.view('all'), await lead.call('accounts'), await lead.call('outbox')]).toEqual([[], [], []]);
    await lead.pull();
    expect(await lead.call('outbox')).toMatchObject([{ bug: '9' }]);
  });
});

test('a bug that a move gives another id keeps its decisions', async () => {
  const issue = (key, updated) =>
    JSON.stringify({ id: '10007', key, fields: { summary: 'Lid', created: '2024-03-04T09:00:01Z', updated } });
  const project = newProject();
  await project.importText(issue('QU-7', '2024-03-04T09:00:01Z'));
  await project.decide('QU-7', { kind: 'unassigned' });
  await project.importText(issue('INK-3', '2024-04-04T09:00:01Z'));
  expect(await project.view('parked')).toEqual(['INK-3']);
  await project.call('takeBackImport');
  expect(await project.view('parked')).toEqual(['QU-7']);
});

test('an issue that comes again in one file, under any key and at any distance, is stored once and as it is last', async () => {
  await fc.assert(
    fc.asyncProperty(
      fc.array(fc.record({ number: fc.nat(50), isMoved: fc.boolean() }), { minLength: 1, maxLength: 120, size: 'max' }),
      async (sightings) => {
        const issues = sightings.map(({ number, isMoved }, n) => ({
          id: String(1000 + number),
          key: `${isMoved ? 'INK' : 'QU'}-${number}`,
          fields: {
            summary: `Sighting ${n}`,
            created: '2024-03-04T09:00:01Z',
            updated: isoTime(Date.UTC(2024, 5, 1, n)),
          },
        }));
        const project = newProject();
        await project.importText(jsonLines(issues));
        const lasts = [...new Map(issues.map((issue) => [issue.id, issue])).values()];
        expect((await project.view('all')).toSorted()).toEqual(lasts.map(({ key }) => key).sort());
        for (const { key, fields } of lasts) expect((await project.bug(key)).summary).toBe(fields.summary);
      },
    ),
    { seed: 1, numRuns: 8 },
  );
});

test('several first imports at once, one of them bad, leave one sound project', async () => {
  const { write, start, wordsFor, lines, path } = commandLine();
  const halves = [0, 1].map((half) => jsonLines(range(2000).map((n) => restBug(2 * n + half + 1))));
  const files = ['{"id": 1', ...halves].map((text, n) => write(`${n}.jsonl`, text));
  const ends = await Promise.all(files.map((file) => start(wordsFor(['import', file])).ended));
  expect([ends.map(({ status }) => status), lines('queue', '--view', 'all', '--search', '3999').length]).toEqual([
    [1, 0, 0],
    1,
  ]);
  const db = connect(path);
  expect([
    db.pragma('integrity_check', { simple: true }),
    db.prepare('select count(*) from place').pluck().get(),
  ]).toEqual(['ok', 4000]);
  db.close();
});

test('one unreadable preference, or one bad entry in a list, resets only itself', async () => {
  const project = await projectWith([restBug(1)]);
  const view = { name: 'Mine', query: { view: 'open' } };
  const stored = {
    products: ['Quill'],
    targetPrecision: 1,
    savedViews: [{ name: 'Odd', query: { view: 'gone' } }, view],
    savedReplies: 7,
  };
  const db = connect(project.path);
  db.prepare("replace into setting values ('preferences', ?), ('isSample', '{')").run(JSON.stringify(stored));
  db.close();
  const { preferences } = (await project.call('status')).project;
  expect(preferences).toMatchObject({ products: ['Quill'], targetPrecision: 0.75, savedViews: [view] });
  expect(preferences.savedReplies).toHaveLength(4);
});

test('the log says what happened, and quotes neither a bug nor a key', async () => {
  const { tracker, lead } = await firstMeeting();
  await lead.decide(9, { kind: 'needinfo', text: 'Which printer?' });
  tracker.onWrite = () => 'lose after';
  await expect(lead.send()).rejects.toThrow();
  await expect(lead.importText('{"error": true, "message": "Printer\\n    at printer.js:1:1"}')).rejects.toThrow(
    'Printer',
  );
  await lead.call('logFailure', {
    name: 'TypeError',
    stack: 'TypeError: Printer jams\n    at draw (whofix://app/assets/index.js:4:2)',
  });
  const log = readFileSync((await lead.call('logFilePath')).path, 'utf8');
  expect(log).toMatch(
    /Importing bugs=14 added=14.*\n.*Sending failed: \w+ .*\.ts:\d+(.*\n)+.*window failed: TypeError index.js:4:2\n/,
  );
  expect(log).not.toMatch(/printer|pretend/i);
});

test('an export is never written over a project, whatever it is called', () => {
  const { write, one, raw, path, folder } = commandLine();
  one('import', write('bugs.jsonl', jsonLines([restBug(1)])));
  writeFileSync(join(folder, 'other.db'), readFileSync(path));
  for (const output of [join(folder, 'other.db'), `${path}-wal`])
    expect(raw('export', '--output', output).stderr).toContain('write over a project');
});

test('a later import adds one segment to the search index, whatever the order of its bugs', async () => {
  const project = await projectWith([restBug(100)]);
  const closed = { status: 'RESOLVED', resolution: 'FIXED' };
  await project.importBugs(range(12).map((n) => restBug(50 - n, n % 2 ? closed : {})));
  const db = connect(project.path);
  const segments = db.prepare('select count(distinct segid) from bug_text_idx').pluck().get();
  db.close();
  expect(segments).toBe(2);
});

test.each([15, 16, 17, 40])('a thread of %i comments is stored whole and in order', async (length) => {
  const texts = range(length).map((n) => `Note ${n}`);
  const comments = texts.map((text, n) => ({ creator: BO, creation_time: isoTime(Date.UTC(2021, 0, 1 + n)), text }));
  const project = await projectWith([restBug(1, { comments })]);
  expect((await project.bug(1)).comments.map(({ text }) => text)).toEqual(texts);
});
