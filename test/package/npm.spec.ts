import { execFileSync, spawnSync } from 'node:child_process';
import { readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { delimiter, dirname, join } from 'node:path';
import { expect, test } from '@playwright/test';
import { ADA, jsonLines, plantedTracker } from '../support/planted';
import { startServing } from '../support/server';

/** This Node, and any others in WHOFIX_OTHER_NODES. The first installs, and all of them run what it installed. */
const NODES = [process.execPath, ...(process.env.WHOFIX_OTHER_NODES?.split(delimiter) ?? [])];

/** The slower goes first, so that the other tests run beside it. */
const SOURCES = {
  // A repository of its own, so that the files as they stand are tested, committed or not.
  'git URL'(folder) {
    const git = (...args) => execFileSync('git', [`--git-dir=${folder}/whofix.git`, ...args]);
    git('init', '--quiet', '--bare');
    git('--work-tree=.', 'add', '--all');
    git(
      '--work-tree=.',
      '-c',
      'user.name=Test',
      '-c',
      'user.email=test@example.org',
      'commit',
      '--quiet',
      '-m',
      'Test',
    );
    return `git+file://${folder}/whofix.git`;
  },
  tarball: (folder) =>
    join(
      folder,
      execFileSync('npm', ['pack', '--silent', '--ignore-scripts', '--pack-destination', folder], { encoding: 'utf8' })
        .trim()
        .split('\n')
        .at(-1),
    ),
};

for (const [kind, sourceIn] of Object.entries(SOURCES)) {
  test(`installed from a ${kind}, whofix imports, trains, suggests and serves`, async () => {
    test.setTimeout(600_000);
    const folder = await mkdtemp(join(tmpdir(), 'whofix-install-'));
    writeFileSync(join(folder, 'package.json'), '{}');
    writeFileSync(join(folder, 'bugs.jsonl'), jsonLines(plantedTracker({ fixed: 120 })));
    execFileSync('npm', ['install', '--no-audit', '--prefer-offline', sourceIn(folder)], { cwd: folder });

    const bin = join(folder, 'node_modules/.bin/whofix');
    for (const [n, node] of NODES.entries()) {
      const env = { ...process.env, WHOFIX_HOME: folder, PATH: dirname(node) + delimiter + process.env.PATH };
      const whofix = (...args) =>
        JSON.parse(
          execFileSync(bin, [...args, '--json', '--project', `${n}.whofix`], { cwd: folder, env, encoding: 'utf8' }),
        );
      expect(whofix('import', 'bugs.jsonl').bugs).toBe(132);
      for (const model of ['fusion', 'atten-crnn']) {
        expect(whofix('train', '--model', model, '--width', '32', '--epochs', '8').model).toBe(model);
        expect(whofix('suggest', '121', '--model', model).candidates[0].login).toBe(ADA);
      }
      const server = await startServing([bin, 'serve'], env, node);
      expect(await (await fetch(server.url.origin)).text()).toContain('<div id="root">');
      server.stop();
    }
    await rm(folder, { recursive: true });
  });
}

test('npm ci leaves SQLite as it comes, with no build tools on the PATH', async () => {
  test.skip(process.platform === 'win32', 'the bare PATH is made of links');
  const folder = await mkdtemp(join(tmpdir(), 'whofix-bare-'));
  const { packages } = JSON.parse(readFileSync('package-lock.json', 'utf8'));
  // The lockfile's own entries for SQLite, without the minute that the other packages take.
  const root = { dependencies: { 'better-sqlite3': packages[''].dependencies['better-sqlite3'] } };
  const wanted = Object.entries(packages).filter(([path]) => /\/(better-sqlite3|node-addon-api)$/.test(path));
  const lock = { lockfileVersion: 3, packages: { '': root, ...Object.fromEntries(wanted) } };
  writeFileSync(join(folder, 'package.json'), JSON.stringify(root));
  writeFileSync(join(folder, 'package-lock.json'), JSON.stringify(lock));
  symlinkSync(NODES.at(-1), join(folder, 'node'));
  symlinkSync('/bin/sh', join(folder, 'sh'));
  const { status, stderr } = spawnSync(join(dirname(NODES.at(-1)), 'npm'), ['ci', '--no-audit', '--prefer-offline'], {
    cwd: folder,
    env: { ...process.env, PATH: folder },
    encoding: 'utf8',
  });
  expect(status, stderr).toBe(0);
  await rm(folder, { recursive: true });
});
