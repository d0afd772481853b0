// Kills Whofix at seeded moments. WHOFIX_SOAK_KILLS=200 makes it the long run.
import { once } from 'node:events';
import { copyFileSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { expect, test } from 'vitest';
import { openProjectFile } from '../../src/main/store/project-file';
import { seededRandom } from '../../src/ml/random';
import { range } from '../../src/shared/collections';
import { commandLine } from '../support/command-line';
import { mockBugzilla } from '../support/mock-bugzilla';
import { BO, jsonLines, plantedTracker, restBug } from '../support/planted';
import { newProject } from '../support/project';
import { LATER_MIGRATIONS } from '../support/slow-migration';

const KILLS = Number(process.env.WHOFIX_SOAK_KILLS ?? 10);
const WORKS = ['import', 'train', 'sync', 'decide', 'migrate'];
const tracker = plantedTracker({ fixed: 200 });

test.skipIf(process.platform === 'win32').for(WORKS)(
  'killed during %s, the project loses nothing',
  { timeout: 60_000 * KILLS },
  async (work) => {
    const { path, folder, write, one, start, wordsFor } = commandLine();
    one('import', write('bugs.jsonl', jsonLines(tracker)));
    one('train');
    const random = seededRandom(WORKS.indexOf(work));
    const server = await mockBugzilla(tracker);
    const checker = newProject();
    const confirmed = [];
    const moreBugs = (round, count) =>
      range(count).map((n) => restBug(10_000 * (round + 1) + n, { creation_time: tracker[0].creation_time }));

    const commandFor = {
      import: (round) => wordsFor(['import', write('more.jsonl', jsonLines(moreBugs(round, 1500)))]),
      train: (round) => wordsFor(['train', '--seed', String(round)]),
      sync(round) {
        server.bugs.push(
          ...moreBugs(round, 300).map((bug) => ({ ...bug, last_change_time: new Date().toISOString() })),
        );
        return wordsFor(['sync', server.url]);
      },
      decide: (round) =>
        wordsFor(['decide', ...tracker.slice(0, 150).map(({ id }) => String(id)), '--priority', `P${round}`]),
      migrate(round) {
        copyFileSync(path, `${folder}/${round}.whofix`);
        return ['--import', 'tsx', 'test/support/slow-migration.ts', `${folder}/${round}.whofix`];
      },
    }[work];

    function expectSound(file) {
      const db = openProjectFile(file, {
        mayCreate: false,
        migrations: work === 'migrate' ? LATER_MIGRATIONS : undefined,
      });
      expect(db.pragma('integrity_check', { simple: true })).toBe('ok');
      const count = (from) => db.prepare(`select count(*) from ${from}`).pluck().get();
      expect(count('step')).toBeGreaterThanOrEqual(confirmed.length);
      // Each of these goes in whole or not at all.
      if (work === 'import') expect((count('bug') - tracker.length) % 1500).toBe(0);
      if (work === 'decide') expect(count("entry where slot = 'priority'") % 150).toBe(0);
      if (work === 'migrate') expect(count("bug where labels = 'migrated'")).toBe(tracker.length);
      db.close();
    }

    // The first round is left to finish, and shows how long the work takes.
    let [usualMs, kills] = [0, 0];
    for (let round = 0; kills < KILLS / WORKS.length; round++) {
      await checker.call('openProject', { path });
      confirmed.push((await checker.decide(212, { kind: 'milestone', value: `M${round}` })).label);
      await checker.call('closeProject');

      const { child, ended } = start(commandFor(round), { detached: true });
      if (work === 'migrate') await once(child.stdout, 'readable');
      const started = performance.now();
      // Loading takes the first part of a command, and touches nothing.
      const moment = usualMs * (work === 'migrate' ? random() : 0.4 + 0.6 * random());
      if (round > 0 && (await Promise.race([ended, sleep(moment)])) === undefined) process.kill(-child.pid, 'SIGKILL');
      const { status, stdout, stderr } = await ended;
      expect(stderr).toBe('');
      if (status === null) kills++;
      else usualMs = performance.now() - started;
      if (work === 'decide' && stdout) confirmed.push(stdout.trim());

      expectSound(work === 'migrate' ? `${folder}/${round}.whofix` : path);
      await checker.call('openProject', { path });
      expect((await checker.call('log')).map(({ label }) => label)).toEqual(expect.arrayContaining(confirmed));
      expect(await checker.suggest(202)).toMatchObject({ model: 'fusion', candidates: { 0: { login: BO } } });
    }
  },
);

test.skipIf(process.platform === 'win32')(
  'killed during its first import, a project is empty or whole, and takes the import again',
  { timeout: 60_000 * KILLS },
  async () => {
    const random = seededRandom(9);
    const bugs = jsonLines(range(8000).map((n) => restBug(n + 1)));
    let usualMs = 0;
    for (let round = 0; round <= KILLS / WORKS.length; round++) {
      const { path, write, one, start, wordsFor } = commandLine();
      const file = write('bugs.jsonl', bugs);
      const started = performance.now();
      const { child, ended } = start(wordsFor(['import', file]));
      if (round > 0) await sleep(usualMs * (0.3 + 0.7 * random())).then(() => child.kill('SIGKILL'));
      await ended;
      usualMs ||= performance.now() - started;
      expect([0, 8000]).toContain(one('import', file).added);
      const db = openProjectFile(path, { mayCreate: false });
      expect(db.pragma('integrity_check', { simple: true })).toBe('ok');
      expect(db.prepare("select count(*) from bug_text('fault')").pluck().get()).toBe(8000);
      db.close();
    }
  },
);
