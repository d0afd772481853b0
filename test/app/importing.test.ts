import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { text } from 'node:stream/consumers';
import { gzipSync } from 'node:zlib';
import { strToU8, zipSync } from 'fflate';
import tar from 'tar-stream';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { Project } from '../../src/main/app/project';
import { corpusOf } from '../../src/ml/text/corpus';
import { ADA, BO, jsonLines, later, plantedTracker, restBug } from '../support/planted';
import { loginsOf, newProject, projectWith } from '../support/project';

const tracker = plantedTracker();
const xmlBug = (id, fields) => `<bug><bug_id>${id}</bug_id><short_desc>Größe</short_desc>${fields}</bug>`;

async function tarOf(files) {
  const pack = tar.pack();
  for (const [name, content] of Object.entries(files)) pack.entry({ name }, content);
  pack.finalize();
  return Buffer.from(await text(pack));
}

/** One Zstandard frame of one stored block. */
function zstdOf(content) {
  const header = Buffer.from([0x28, 0xb5, 0x2f, 0xfd, 0x00, 0x58, 0, 0, 0]);
  header.writeUIntLE((content.length << 3) | 1, 6, 3);
  return Buffer.concat([header, Buffer.from(content)]);
}

test('suggestions come straight after an import, and the same file again changes nothing', async () => {
  const project = newProject();
  expect(await project.importText(gzipSync(jsonLines(tracker)))).toMatchObject({
    bugs: 252,
    added: 252,
    skipped: 0,
    warnings: [],
  });
  expect(loginsOf(await project.suggest(252)).sort()).toEqual([...new Set(tracker.map(({ owner }) => owner))].sort());
  const before = await project.call('status');
  expect(await project.importBugs(tracker)).toMatchObject({ bugs: 252, added: 0, updated: 0 });
  expect((await project.call('status')).project).toEqual(before.project);
});

test('a newer export updates, and an older or thinner one takes nothing away', async () => {
  const [open, closed] = [
    restBug(1, { description: 'Rich text' }),
    restBug(2, { status: 'RESOLVED', resolution: 'FIXED', assigned_to: ADA }),
  ];
  const project = await projectWith([open, closed]);
  expect(
    await project.importBugs([
      later(open, { status: 'RESOLVED', resolution: 'FIXED', assigned_to: BO }),
      later(closed, { status: 'REOPENED', resolution: '' }),
    ]),
  ).toMatchObject({ updated: 2, closed: 1, reopened: 1 });
  await project.importBugs([open]);
  await project.importText('Bug ID,Summary,Assignee,Changed\n1,Renamed,bo,2021-01-01 00:00:00\n');
  expect(await project.bug(1)).toMatchObject({
    summary: 'Renamed',
    description: 'Rich text',
    resolution: 'FIXED',
    assignee: BO,
  });
  expect(await project.view('all', { search: 'renam' })).toEqual(['1']);
  expect(await project.view('all', { search: 'fault' })).toEqual(['2']);
});

test.each([
  [
    'XML without one',
    '<bugzilla><bug><bug_id>1</bug_id><delta_ts>2021-01-01 00:00:00 +0000</delta_ts></bug></bugzilla>',
  ],
  ['JSON with null', jsonLines([later(restBug(1), { summary: null })])],
  ['CSV with an empty cell', 'Bug ID,Summary,Changed\n1,,2021-01-01 00:00:00\n'],
])('a summary is not blanked by a newer %s', async (_name, content) => {
  const project = await projectWith([restBug(1)]);
  await project.importText(content);
  expect(await project.bug(1)).toMatchObject({ summary: 'Fault 1' });
});

test('a bug whose summary is null is still a bug', async () => {
  const project = await projectWith([restBug(1), restBug(2, { summary: null })]);
  expect(await project.bug(2)).toMatchObject({ summary: '', description: 'It fails.' });
});

test('day by day, a project comes to the team and the rankings that one import of the result gives', async () => {
  const moved = tracker.map((bug, n) => ({
    ...bug,
    component: n < 20 ? 'Old' : 'General',
    assigned_to: n < 20 ? 'gone@example.org' : bug.assigned_to,
  }));
  const days = [moved.slice(0, 200), tracker.slice(0, 20).map((bug) => later(bug, {}, 1)), tracker.slice(200)];
  const [daily, whole] = [await projectWith(days[0], { train: true }), await projectWith(days.flat())];
  for (const day of days.slice(1)) {
    await daily.suggest(200);
    await daily.importBugs(day);
  }
  const stateOf = async (project) => {
    await project.run('startTraining');
    const accounts = (await project.call('accounts')).filter(({ login }) => login !== 'gone@example.org');
    return [
      accounts,
      (await project.call('choices')).components,
      await project.call('team'),
      await project.suggest(252, { explain: true }),
    ];
  };
  expect(await stateOf(daily)).toEqual(await stateOf(whole));
});

test('comments and history in files of their own can come before their bugs', async () => {
  const project = newProject();
  const { comments, ...bug } = restBug(1, {
    comments: [{ creator: ADA, creation_time: '2020-02-01T00:00:00Z', text: 'Mine.' }],
  });
  expect(await project.importText(JSON.stringify({ bugs: { 1: { comments } }, comments: {} }, null, 1))).toMatchObject({
    bugs: 0,
    total: 0,
  });
  await project.importText(JSON.stringify({ bugs: [{ id: 1, history: [] }] }));
  expect(await project.importText(JSON.stringify({ bugs: [bug] }))).toMatchObject({ added: 1 });
  expect(await project.bug(1)).toMatchObject({ description: 'It fails.', comments: [{ author: ADA }] });
});

describe('a bad file', () => {
  const whole = jsonLines(tracker.map((bug) => later(bug, { summary: 'changed' })));
  const cases = [
    ['empty', '', /bad.dat is empty/],
    ['cut short', whole.slice(0, -40), /cut short/],
    ['a cut-off gzip', gzipSync(whole).subarray(0, -300), /cut short/],
    ['a picture', Buffer.from([0x89, 0x50, 0x4e, 0x47, 0, 1, 2, 3]), /not an export that Whofix reads/],
    ['other JSON', '{"name": "left-pad"}', /not an export that Whofix reads/],
    ['a spreadsheet', zipSync({ '[Content_Types].xml': strToU8('<Types/>') }), /save it as CSV/],
    ['wrongly typed', jsonLines([restBug(900), restBug(901, { component: 7 })]), /bug \(901\) whose "component"/],
    [
      'without an id',
      '[{"number": 1, "title": "Lid"}, {"number": null, "title": "Hinge"}]',
      /has a bug whose "number"/,
    ],
    [
      'from another tracker',
      jsonLines([restBug(1, { creation_time: '2005-05-05T00:00:00Z' }), restBug(900)]),
      /another tracker/,
    ],
    [
      'a bomb',
      gzipSync(Buffer.concat([Buffer.from('{"id":1,"summary":""}\n'), Buffer.alloc(2e8, `${' '.repeat(99_999)}\n`)])),
      /unpacks to more than/,
    ],
  ];

  test.each(cases)('that is %s gets a clear message, and the project is as it was', async (_name, content, message) => {
    const project = await projectWith(tracker);
    await project.call('closeProject');
    const before = readFileSync(project.path);
    await expect(project.importText(content, 'bad.dat')).rejects.toThrow(message);
    expect(readFileSync(project.path).equals(before)).toBe(true);
  });

  test('leaves no new project behind', async () => {
    const project = newProject();
    await expect(project.importText('')).rejects.toThrow();
    expect(readdirSync(project.folder).filter((name) => name.includes('.whofix'))).toEqual([]);
  });

  test('from another address is refused by name', async () => {
    const project = newProject();
    await project.importText(`<bugzilla urlbase="https://bugs.one.example/">${xmlBug(1, '')}</bugzilla>`);
    await expect(
      project.importText(`<bugzilla urlbase="https://bugs.two.example/">${xmlBug(2, '')}</bugzilla>`),
    ).rejects.toThrow('comes from bugs.two.example and this project mirrors bugs.one.example');
  });
});

describe('many files', () => {
  const files = {
    'a.json': jsonLines([restBug(1)]),
    'b.json': `${jsonLines([restBug(2)])}{"id": 3${' '.repeat(600_000)}`,
    'c.json': `nonsense${'\n'.repeat(900_000)}`,
    'd/e.json': jsonLines([restBug(4)]),
    '.DS_Store': 'x',
  };

  test.each([
    [
      'a folder',
      (project) =>
        Object.entries(files).map(([name, content]) => project.write(`in/${name}`, content)) && `${project.folder}/in`,
    ],
    ['a tar.gz', async (project) => project.write('in', gzipSync(await tarOf(files)))],
    [
      'a zip',
      (project) =>
        project.write(
          'in',
          zipSync(Object.fromEntries(Object.entries(files).map(([name, content]) => [name, strToU8(content)]))),
        ),
    ],
  ])('in %s: the bad ones are named and go in not at all, and the rest go in', async (_name, make) => {
    const project = newProject();
    const { warnings } = await project.importPaths(await make(project));
    expect(warnings.filter((warning) => warning.includes('.json')).map((warning) => warning.slice(0, 6))).toEqual([
      'b.json',
      'c.json',
    ]);
    expect(await project.view('all')).toEqual(['4', '1']);
  });

  test('a cut-off archive gives nothing', async () => {
    const project = newProject();
    await expect(
      project.importText((await tarOf({ a: files['a.json'], b: jsonLines(tracker) })).subarray(0, 9000)),
    ).rejects.toThrow(/cut short/);
    expect(existsSync(project.path)).toBe(false);
  });
});

test.each([
  ['Zstandard', zstdOf(jsonLines([restBug(1, { summary: 'Size' })])), 'Size'],
  ['UTF-16', Buffer.from(`\ufeff${jsonLines([restBug(1, { summary: 'Größe' })])}`, 'utf16le'), 'Größe'],
  [
    'XML that declares Latin-1',
    Buffer.from(`<?xml version="1.0" encoding="ISO-8859-1"?>${xmlBug(1, '')}`, 'latin1'),
    'Größe',
  ],
])('%s is read', async (_name, content, summary) => {
  const project = newProject();
  await project.importText(content);
  expect((await project.bug(1)).summary).toBe(summary);
});

test('the report says what an export lacks', async () => {
  const rows = Array.from({ length: 1000 }, (_, n) => `${n + 1},Lid,ada,NEW\n`).join('');
  const { warnings } = await newProject().importText(`Bug ID,Summary,Assignee,Status\n${rows}`);
  expect(warnings.join('\n')).toMatch(/exactly 1,000 bugs.*\nNo descriptions.*\nNo filing dates.*\nOpen bugs only/);
});

test('a person is one across logged-in and logged-out exports, and two who share a short login are two', async () => {
  const project = newProject();
  const fixedBy = (id, login, name) =>
    xmlBug(
      id,
      `<bug_status>RESOLVED</bug_status><resolution>FIXED</resolution><assigned_to name="${name}">${login}</assigned_to>`,
    );
  await project.importText(
    `<bugzilla>${fixedBy(1, 'ada', 'Ada North')}${fixedBy(2, 'info', 'Bo West')}${fixedBy(3, 'info', 'Cy East')}</bugzilla>`,
  );
  await project.importText(`<bugzilla>${fixedBy(4, ADA, 'Ada North')}</bugzilla>`);
  expect((await project.call('team')).members.map(({ name, aliases }) => [name, aliases]).sort()).toEqual([
    ['Ada North', ['ada']],
    ['Bo West', []],
    ['Cy East', []],
  ]);
});

test('a cancelled import changes nothing, and a decision made during one does not wait for it', async () => {
  const project = await projectWith(tracker);
  const path = project.write('large.jsonl', jsonLines(Array.from({ length: 40_000 }, (_, n) => restBug(n + 1000))));
  const { jobId } = await project.call('startImport', { paths: [path] });
  const deciding = [];
  const importing = project.app.finishJob(jobId, ({ fraction }) => {
    if (fraction > 0.05 && deciding.length === 0)
      deciding.push(project.decide(252, { kind: 'keep' }).then(() => project.call('cancelJob', { id: jobId })));
  });
  await expect(importing).rejects.toThrow(/Cancelled/);
  expect((await project.call('status')).project.bugs).toBe(252);
  expect(await project.view('decided')).toEqual(['252']);
});

test('open bugs from years after the last known fix still get suggestions', async () => {
  const years = (bug) => restBug(bug.id + 3000, { summary: bug.summary });
  const project = await projectWith([...tracker, ...tracker.slice(240).map(years)], { train: true });
  expect(loginsOf(await project.suggest(3241))[0]).toBe(ADA);
  expect(loginsOf(await project.suggest(3241, { model: 'recent' }))).toHaveLength(4);
});

test('on a large tracker the daily models read only the recent bugs, which are all that Fusion consults', async () => {
  const description = 'window button dialog '.repeat(75);
  // Two bugs a day take the tracker into the 2030s, and a date in the future is ignored.
  vi.setSystemTime('2040-01-01');
  onTestFinished(() => vi.useRealTimers());
  const bugs = plantedTracker({ fixed: 9500 }).map((bug) => ({
    ...bug,
    comments: [{ text: description }, ...bug.comments.slice(1)],
  }));
  const { path, folder } = await projectWith(bugs);
  const project = new Project(path, { dataFolder: folder }, {}, { mayCreate: false });
  const [whole, recent] = [project.history(), project.recentHistory()];
  project.close();
  expect([whole.bugs.length, recent.bugs.length < 9000]).toEqual([9512, true]);
  expect((await corpusOf(recent)).bugs).toEqual((await corpusOf(whole)).bugs);
});
