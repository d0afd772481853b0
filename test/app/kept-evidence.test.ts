// What is kept between runs must answer as the project itself does, whatever has happened to it since.
import { cpSync, readdirSync, readFileSync, rmSync, statSync, truncateSync } from 'node:fs';
import { join } from 'node:path';
import { afterEach, expect, test, vi } from 'vitest';
import { Project } from '../../src/main/app/project';
import { commandLine } from '../support/command-line';
import { ADA, BO, CY, jsonLines, later, NOBODY, plantedTracker, restBug } from '../support/planted';
import { newProject, projectWith } from '../support/project';

const tracker = plantedTracker({ fixed: 1140, open: 10 });
const older = tracker.slice(0, 1100);
const ASKED = ['1096', '1097', '1098'];

afterEach(() => vi.restoreAllMocks());

/** Whether the whole history had to be read for the answers, and their chances. */
async function answersOf({ call }) {
  const reads = vi.spyOn(Project.prototype, 'recentHistory').mockClear();
  const answers = await call('suggest', { ids: ASKED });
  const [ada] = await call('people', { logins: [ADA] });
  const chances = answers.flatMap(({ candidates, fate, duplicates }) => [
    candidates[0].probability,
    fate.fixed,
    duplicates[0].probability,
  ]);
  return { chances, fixes: ada.monthlyFixes, wasRebuilt: reads.mock.calls.length > 0 };
}

async function reopened({ call, path }, at = path) {
  await call('closeProject');
  await call('openProject', { path: at });
}

/** A copy on another computer has nothing kept. */
async function answersFromNothing(project) {
  const other = newProject();
  await project.call('backUp', { path: other.path });
  await other.call('openProject', { path: other.path });
  return answersOf(other);
}

let trainedBytes = null;
async function started() {
  if (!trainedBytes) {
    const first = await projectWith(older, { train: true });
    await first.call('closeProject');
    trainedBytes = readFileSync(first.path);
  }
  const project = newProject();
  await project.call('openProject', { path: project.write('test.whofix', trainedBytes) });
  expect((await answersOf(project)).wasRebuilt).toBe(true);
  return project;
}

function expectAlike(updated, rebuilt, tolerance) {
  expect(updated.fixes).toEqual(rebuilt.fixes);
  for (const [n, chance] of rebuilt.chances.entries())
    expect(Math.abs(updated.chances[n] - chance)).toBeLessThan(tolerance);
}

test('training leaves its evidence for the first suggestion, which answers as a fresh build does', () => {
  const { folder, write, one } = commandLine();
  const kept = join(folder, 'indexes');
  const files = () =>
    readdirSync(join(kept, readdirSync(kept)[0]), { withFileTypes: true }).map(({ name, parentPath }) => [
      name,
      statSync(join(parentPath, name)).mtimeMs,
    ]);
  one('import', write('bugs.jsonl', jsonLines(older)));
  one('train');
  const left = files();
  const answer = one('suggest', ASKED[0], '--explain');
  expect(left.map(([name]) => name).sort()).toEqual(['digest', 'evidence']);
  expect(files()).toEqual(left);
  rmSync(kept, { recursive: true });
  expect(one('suggest', ASKED[0], '--explain')).toEqual(answer);
});

const newcomer = (bug) =>
  bug.id > 1120 && bug.resolution ? { ...bug, assigned_to: 'new@example.org', summary: 'glacier' } : bug;
const keptFiles = ({ folder }) =>
  readdirSync(join(folder, 'indexes'), { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile())
    .map((entry) => join(entry.parentPath, entry.name));

test.each([
  ['new bugs, words and people', tracker.slice(1100).map(newcomer), 2e-3],
  [
    'a reopening, which cannot be unlearnt',
    [later(older[1089], { status: 'NEW', resolution: '', assigned_to: NOBODY })],
    0.02,
  ],
  ['a fix that is credited to someone else', [later(older[1080], { assigned_to: 'new@example.org' })], 0.02],
])('%s: only the changed bugs are read, in this run and the next', async (_name, bugs, tolerance) => {
  const project = await started();
  await project.importBugs(bugs);
  const [running, rebuilt] = [await answersOf(project), await answersFromNothing(project)];
  await reopened(project);
  const restarted = await answersOf(project);
  expect([running.wasRebuilt, restarted.wasRebuilt, rebuilt.wasRebuilt]).toEqual([false, false, true]);
  expectAlike(running, rebuilt, tolerance);
  expectAlike(restarted, rebuilt, tolerance);
});

test.each([
  ['a report is edited', ({ importBugs }) => importBugs([later(older[6], { summary: 'edited' })])],
  ['an older bug appears', ({ importBugs }) => importBugs([{ ...older[5], id: 5000 }])],
  ['two people become one', ({ call }) => call('setPerson', { login: BO, facts: { aliasOf: CY } })],
  [
    'an import is taken back',
    async (project) => {
      await project.importBugs(tracker.slice(1100));
      await answersOf(project);
      await project.call('takeBackImport');
    },
  ],
  [
    'the files are damaged',
    async (project) => {
      for (const file of keptFiles(project)) truncateSync(file, 4000);
      await reopened(project);
    },
  ],
])('everything is read again when %s', async (_name, change) => {
  const project = await started();
  await change(project);
  const answers = await answersOf(project);
  expect(answers.wasRebuilt).toBe(true);
  expectAlike(answers, await answersFromNothing(project), 1e-6);
});

test("a colleague's copy at the same revision is not taken for the project that it replaces", async () => {
  const [own, theirs] = [await started(), await started()];
  const arrivals = (words) => tracker.slice(1100, 1140).map(({ id }) => restBug(id, { summary: words }));
  for (const [project, words] of [
    [own, 'glacier'],
    [theirs, 'moraine'],
  ]) {
    await project.importBugs([later(older[6], { summary: words }), ...arrivals(words)]);
    await answersOf(project);
    await project.call('closeProject');
  }
  cpSync(theirs.path, own.path);
  await own.call('openProject', { path: own.path });
  expect((await answersOf(own)).wasRebuilt).toBe(true);
});

test('what is kept holds no word of a report', async () => {
  const files = keptFiles(await started()).map((file) => readFileSync(file));
  expect(files.map((bytes) => [bytes.includes(ADA), bytes.includes('kettl')])).toEqual([
    [true, false],
    [true, false],
  ]);
});
