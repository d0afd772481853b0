import { execFileSync } from 'node:child_process';
import { existsSync, mkdirSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { joinAuthors } from '../../src/main/history/commit-authors';
import { range } from '../../src/shared/collections';
import { DAY, isoTime } from '../../src/shared/time';
import { historyOf } from '../support/history';
import { ADA, BO, CY, NOBODY, plantedTracker, restBug, START } from '../support/planted';
import { projectWith } from '../support/project';

async function setUp(bugs = plantedTracker()) {
  const project = await projectWith(bugs);
  const path = join(project.folder, 'clone');
  mkdirSync(path);
  const git = (args, env = {}) =>
    execFileSync('git', ['-C', path, ...args], {
      env: { ...process.env, ...env },
      encoding: 'utf8',
      stdio: 'pipe',
    }).trim();
  git(['init']);
  function commit(email, file, message = 'Tidy', day = 119) {
    mkdirSync(dirname(join(path, file)), { recursive: true });
    writeFileSync(join(path, file), `${message} ${day} ${email}`);
    git(['add', '-A']);
    const date = isoTime(START + day * DAY);
    git(
      [
        '-c',
        'user.name=Someone',
        '-c',
        `user.email=${email}`,
        'commit',
        '--allow-empty',
        '--allow-empty-message',
        '-m',
        message,
      ],
      { GIT_AUTHOR_DATE: date, GIT_COMMITTER_DATE: date },
    );
    return git(['rev-parse', 'HEAD']);
  }
  const read = async (input = {}) => project.run('startReadingRepository', { path, ...input });
  return { project, path, git, commit, read };
}

test('whoever changed a file that the report names rises, with that reason, and the lead can correct who it was', async () => {
  const { project, commit, read } = await setUp([
    ...plantedTracker(),
    restBug(253, { summary: 'GlacierLayout.js fails' }),
  ]);
  for (const [n, email] of [ADA, BO, ADA, BO, ADA, BO].entries())
    commit(email, `src/ünrelated ${n}.py`, n === 0 ? '' : 'Tidy');
  commit('c@home.example', 'src/GlacierLayout.js');
  await read();
  await project.run('startTraining');
  const cy = async () =>
    (await project.call('suggest', { ids: ['253'], explain: true }))[0].candidates.find(({ login }) => login === CY);
  const before = await cy();
  await project.call('setCommitAuthor', { email: 'c@home.example', login: CY });
  const corrected = await cy();
  expect(corrected.probability).toBeGreaterThan(before.probability);
  expect(corrected.reasons.map(({ text }) => text)).toContain('Changed `GlacierLayout.js` this week');
  await project.call('forgetRepository', {});
  expect([await project.call('repository', {}), (await cy()).probability]).toEqual([null, before.probability]);
});

test('a commit that cites a bug names its fixer', async () => {
  const bugs = plantedTracker().map((bug) =>
    bug.id === 240 ? { ...bug, summary: 'glacier moraine', assigned_to: NOBODY } : bug,
  );
  const { project, commit, read } = await setUp([...bugs, restBug(253, { summary: 'glacier moraine' })]);
  commit(CY, 'a.c', 'Mend it\n\nFixes #240', 120.5);
  await read();
  const [{ candidates }] = await project.call('suggest', { ids: ['253'], explain: true });
  expect(candidates.find(({ login }) => login === CY).reasons.flatMap((reason) => reason.bugs)).toContain('240');
});

test('it reads only what is new, stops at a ref, starts again after a rewrite, and reads a bare clone', async () => {
  const { project, path, git, commit, read } = await setUp();
  const total = async () => (await project.call('repository', {})).commits;
  const first = commit(ADA, 'a.c');
  commit(BO, 'b.c');
  expect([await read({ ref: first }), await read(), await read(), await total()]).toEqual([
    { added: 1 },
    { added: 1 },
    { added: 0 },
    2,
  ]);
  git(['reset', '--hard', first]);
  expect([await read(), await total()]).toEqual([{ added: 1 }, 1]);
  commit(CY, 'c.c');
  git(['clone', '--bare', '.', `${path}.git`]);
  expect([await read({ path: `${path}.git` }), await total()]).toEqual([{ added: 1 }, 2]);
  await expect(read({ ref: '--all' })).rejects.toThrow(/has no commit --all/);
  await expect(read({ path: join(path, 'absent') })).rejects.toThrow(/Git could not read/);
  expect(await total()).toBe(2);
});

test('it runs nothing that the repository configures', async () => {
  const { path, git, commit, read } = await setUp();
  writeFileSync(join(path, '.gitattributes'), '* diff=own\n');
  commit(ADA, 'a.c');
  const signed = git(['cat-file', 'commit', 'HEAD']).replace(
    '\n\n',
    '\ngpgsig -----BEGIN PGP SIGNATURE-----\n -----END PGP SIGNATURE-----\n\n',
  );
  writeFileSync(join(path, 'signed'), `${signed}\n`);
  git(['update-ref', 'HEAD', git(['hash-object', '-t', 'commit', '-w', 'signed'])]);
  const [program, mark] = [join(path, 'program.sh'), join(path, 'ran')];
  writeFileSync(program, `#!/bin/sh\ntouch '${mark}'\n`, { mode: 0o755 });
  for (const key of ['core.fsmonitor', 'core.pager', 'gpg.program', 'diff.external', 'diff.own.textconv'])
    git(['config', key, program]);
  git(['config', 'log.showSignature', 'true']);
  expect([await read(), existsSync(mark)]).toEqual([{ added: 1 }, false]);
  git(['log']);
  expect(existsSync(mark)).toBe(true);
});

const heldBy = (fixer, count, resolvedAt = () => null) =>
  range(count).map((n) => ({ id: String(n), fixer, resolvedAt: resolvedAt(n) }));

test('authors are joined by address, name and fixed bugs, and never by a name that two people share', () => {
  const account = (login, name = null) => ({ login, name, person: login, isInsider: true });
  const accounts = [
    account(ADA),
    account('jp', 'José Pérez'),
    account('octo'),
    account('kim1', 'Kim Lee'),
    account('kim2', 'Kim Lee'),
    account(BO),
  ];
  const commits = [
    [ADA, 'A'],
    ['j@home.example', 'Jose Perez'],
    ['12+octo@users.noreply.github.com', 'O'],
    ['k@home.example', 'Kim Lee'],
    ['x@home.example', 'X', ['1', '2', '3']],
  ].map(([email, name, cites = []]) => ({ email, name, cites, at: 0 }));
  expect(joinAuthors(commits, accounts, heldBy(BO, 4), {}).map(({ login }) => login)).toEqual([
    ADA,
    'jp',
    'octo',
    null,
    BO,
  ]);
});

test('a contributor is not taken for the reviewer who holds their bugs, nor a developer for an idle namesake', () => {
  const accounts = [
    { login: 'rev', name: null, person: 'rev', isInsider: true },
    { login: 'rae.viewer', name: null, person: 'rae.viewer', isInsider: false },
  ];
  const by = (name, count) =>
    Array.from({ length: count }, (_, n) => ({
      email: `${name.length}@home.example`,
      name,
      cites: [String(n)],
      at: 0,
    }));
  const commits = [...by('Rae Viewer', 9), ...by('Connie Tributor', 4)];
  expect(joinAuthors(commits, accounts, heldBy('rev', 9), {}).map(({ login }) => login)).toEqual(['rev', null]);
});

describe('an author who cites no bug', () => {
  const accounts = [{ login: 'mjs', name: null, person: 'mjs', isInsider: true }];
  const by = (name, days) => days.map((day) => ({ email: `${name}@home.example`, name, cites: [], at: day * DAY }));
  const loginsOf = (commits, resolvedAt) =>
    joinAuthors(commits, accounts, heldBy('mjs', 7, resolvedAt), {}).map(({ login }) => login);
  const days = [1, 2, 3, 4, 201, 202, 203];
  const soonAfter = (n) => days[n] * DAY + 2000;

  test('is whoever held the bugs that closed on their pushes, under an old name and a new one', () => {
    expect(loginsOf([...by('Old', days.slice(0, 4)), ...by('New', days.slice(4))], soonAfter)).toEqual(['mjs', 'mjs']);
  });

  test('is nobody if the bugs closed later, or in one sweep, or if another pushed at the same time', () => {
    expect(loginsOf(by('Old', days), (n) => (days[n] + 0.1) * DAY)).toEqual([null]);
    expect(loginsOf(by('Old', days), () => soonAfter(0))).toEqual([null]);
    expect(loginsOf([...by('Old', days), ...by('New', days)], soonAfter)).toEqual([null, null]);
  });
});

test.each([
  [100, false],
  [400, true],
])('among %i assigned fixes, one that only a commit names is set apart: %s', (fixed, isApart) => {
  const bugs = plantedTracker({ fixed, open: 0 });
  const last = { ...bugs.pop(), assigned_to: NOBODY };
  const commit = {
    at: Date.parse(last.cf_last_resolved),
    author: CY,
    subject: '',
    paths: [],
    cites: [String(last.id)],
  };
  expect(historyOf([...bugs, last], [NOBODY], [commit]).bugs.at(-1)).toMatchObject({
    fixer: CY,
    isFixedUnassigned: isApart,
  });
});
