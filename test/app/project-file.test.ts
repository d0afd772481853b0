import { spawnSync } from 'node:child_process';
import { chmodSync, readdirSync, readFileSync, truncateSync, writeFileSync } from 'node:fs';
import { gunzipSync } from 'node:zlib';
import { expect, test } from 'vitest';
import { MIGRATIONS } from '../../src/main/store/migrations';
import { openProjectFile } from '../../src/main/store/project-file';
import { connect } from '../../src/main/store/sqlite';
import { range } from '../../src/shared/collections';
import { commandLine } from '../support/command-line';
import { ADA, BO, CY, DI, jsonLines, plantedTracker, restBug } from '../support/planted';
import { loginsOf, newProject, projectWith } from '../support/project';

const tracker = plantedTracker();
const manyMore = jsonLines(range(20_000).map((n) => restBug(n + 1000)));
const projectFiles = (folder) =>
  readdirSync(folder)
    .filter((name) => name.includes('.whofix'))
    .sort();

const bySql = (sql) => (path) => connect(path).exec(sql).close();
const PAGE = 16_384;

test.each([
  ['a foreign database', bySql('pragma application_id = 7'), /not a Whofix project/],
  ['a newer format', bySql('pragma user_version = 99'), /newer Whofix/],
  [
    'a trigger',
    bySql('create trigger t after insert on step begin delete from bug; end'),
    /another program has changed/,
  ],
  [
    "a view in a table's place",
    bySql('drop table forecast; create view forecast as select 1'),
    /another program has changed/,
  ],
  ['a file cut short', (path) => truncateSync(path, 12 * PAGE), /is damaged/],
  [
    'a file with a page overwritten',
    (path) => writeFileSync(path, readFileSync(path).fill(7, 9 * PAGE, 10 * PAGE)),
    /is damaged/,
  ],
  ['a file of text', (path) => writeFileSync(path, 'Dear diary. '.repeat(100)), /not a Whofix project/],
])('%s is refused, and left untouched', async (_name, spoil, message) => {
  const project = await projectWith(tracker);
  await project.call('closeProject');
  spoil(project.path);
  const before = readFileSync(project.path);
  await expect(project.call('openProject', { path: project.path })).rejects.toThrow(message);
  await expect(project.importBugs(tracker)).rejects.toThrow(message);
  expect(readFileSync(project.path).equals(before)).toBe(true);
  expect(projectFiles(project.folder)).toEqual(['test.whofix']);
});

test('a file of format 1 opens whole', async () => {
  const project = newProject();
  writeFileSync(project.path, gunzipSync(readFileSync('test/fixtures/format-1.whofix.gz')));
  await project.call('openProject', { path: project.path });
  expect((await project.call('status')).project).toMatchObject({
    bugs: 132,
    readyModels: ['atten-crnn', 'recent'],
    redoLabel: '124: Keep the owner',
  });
  expect((await project.bug(121)).decisions).toMatchObject([
    { decision: { kind: 'assign', login: ADA }, author: 'lead' },
    { decision: { value: 'P1' } },
  ]);
  expect(await project.view('snoozed')).toEqual(['123']);
  const bugsOnViolins = plantedTracker({ fixed: 120 }).filter((bug) => JSON.stringify(bug).includes('violin')).length;
  expect(await project.view('all', { search: 'violin' })).toHaveLength(bugsOnViolins);
  const { members, rules } = await project.call('team');
  expect([members.find(({ login }) => login === DI).capacity, rules.map(({ rule }) => rule.keyword)]).toEqual([
    3,
    ['zebra'],
  ]);
  for (const model of ['fusion', 'atten-crnn'])
    expect([
      loginsOf(await project.suggest(126, { model }))[0],
      loginsOf(await project.suggest(127, { model }))[0],
    ]).toEqual([BO, CY]);
});

test('a backup is made before a migration, and one that fails leaves the format as it was', async () => {
  const { call, path, folder } = await projectWith(tracker);
  await call('closeProject');
  const upgrade = (step) => openProjectFile(path, { mayCreate: false, migrations: [...MIGRATIONS, step] }).close();
  expect(() => upgrade('delete from bug; nonsense')).toThrow(/cannot be opened/);
  await call('openProject', { path });
  expect((await call('queue', { view: 'all' })).total).toBe(252);
  await call('closeProject');

  upgrade('delete from bug');
  const backup = `test format ${MIGRATIONS.length} (2).whofix`;
  expect(projectFiles(folder)).toContain(backup);
  await call('openProject', { path: `${folder}/${backup}` });
  expect((await call('queue', { view: 'all' })).total).toBe(252);
});

test("the lead's backup is a whole project, and never replaces a file", async () => {
  const project = await projectWith(tracker);
  await project.decide(252, { kind: 'keep' });
  await expect(project.call('backUp', { path: project.path })).rejects.toThrow(/already a file/);
  const { path } = await project.call('backUp');
  await project.decide(251, { kind: 'keep' });
  await project.call('openProject', { path });
  expect(await project.view('decided')).toEqual(['252']);
  expect(await project.view('all', { search: tracker[6].summary })).toContain('7');
});

test('the window and the command line can work on one file together', async () => {
  const { path, write, one, start, wordsFor } = commandLine();
  one('import', write('bugs.jsonl', jsonLines(tracker)));
  const window = newProject();
  await window.call('openProject', { path });
  const commands = [['import', write('more.jsonl', manyMore)], ['train'], ['decide', '241', '--assign', BO]];
  let hasEnded = false;
  const ending = Promise.all(commands.map((args) => start(wordsFor(args)).ended)).finally(() => {
    hasEnded = true;
  });
  let steps = 0;
  for (; !hasEnded; steps++) {
    await window.decide(252, { kind: 'priority', value: `P${steps}` });
    await new Promise((resolve) => setTimeout(resolve, 50));
  }
  expect((await ending).map(({ stderr }) => stderr)).toEqual(['', '', '']);
  expect((await window.call('status')).project).toMatchObject({ bugs: 20_252, defaultModel: 'fusion' });
  expect(await window.view('decided')).toEqual(['252', '241']);
  expect(one('show', '252').decisions[0].value).toBe(`P${steps - 1}`);
});

test.skipIf(process.platform === 'win32')('a disk with no room gets a clear message, and costs nothing', () => {
  const { write, one, wordsFor, env, folder } = commandLine();
  one('import', write('bugs.jsonl', jsonLines(tracker)));
  one('decide', '252', '--keep');
  // A cap on the size of a file fails a write as a full disk does, and needs no privileges.
  const capped = (blocks, ...args) =>
    spawnSync('sh', ['-c', `ulimit -f ${blocks}; exec "$@"`, 'sh', process.execPath, ...wordsFor(args)], {
      env,
      encoding: 'utf8',
    });
  for (const failed of [
    capped(4000, 'import', write('more.jsonl', manyMore)),
    capped(80, 'decide', '251', '--keep'),
    capped(80, 'train'),
    capped(80, 'backup'),
  ])
    expect(failed).toMatchObject({ status: 1, stderr: expect.stringMatching(/he disk is full or failing[^\n]*\n$/) });
  expect(one('queue', '--view', 'all').id).toBe('252');
  expect([one('show', '252').decision, one('show', '251').decision]).toEqual([{ kind: 'keep' }, null]);
  expect(projectFiles(folder)).toEqual(['p.whofix']);
});

test.skipIf(process.platform === 'win32')('a read-only folder gets a clear message, and the file is untouched', () => {
  const { write, one, wordsFor, folder, path, env } = commandLine();
  one('import', write('bugs.jsonl', jsonLines(tracker)));
  const before = readFileSync(path);
  chmodSync(folder, 0o555);
  // Root writes anywhere until it gives that right up.
  const prefix = process.getuid() === 0 ? ['setpriv', '--bounding-set=-dac_override'] : [];
  const [command, ...args] = [...prefix, process.execPath, ...wordsFor(['decide', '252', '--keep'])];
  const failed = spawnSync(command, args, { env, encoding: 'utf8' });
  chmodSync(folder, 0o700);
  expect(failed).toMatchObject({ status: 1, stderr: expect.stringContaining('is read-only') });
  expect(readFileSync(path).equals(before)).toBe(true);
});

const ofProducts = (...products) => products.map((product, n) => restBug(n + 1, { product }));

test.each([
  ['show_bug.jsonl', 'Quill', ofProducts('Quill')],
  ['quill team A.jsonl', 'quill team A', ofProducts('Quill')],
  ['show_bug.jsonl', 'show_bug', ofProducts('Quill', 'Ink')],
  ['show_bug.jsonl', 'NET core', ofProducts('../.NET: core')],
  ['show_bug.jsonl', 'show_bug', ofProducts('?')],
  [
    'issues.json',
    'ink',
    [{ number: 1, title: 'Smudges', state: 'OPEN', url: 'https://github.com/quill/ink/issues/1' }],
  ],
])('a project made from %s can be called %s, and replaces none of that name', async (file, name, bugs) => {
  const { call, folder, run, write } = newProject();
  const paths = [write(file, jsonLines(bugs))];
  for (const expected of [name, `${name} (2)`]) {
    await run('startImport', { paths });
    expect((await call('status')).project).toMatchObject({ name: expected, bugs: bugs.length });
    await call('closeProject');
  }
  expect(projectFiles(folder)).toEqual([`${name} (2).whofix`, `${name}.whofix`]);
});
