import { readdirSync, readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { range } from '../../src/shared/collections';
import { carriesText } from '../../src/shared/records';
import { linkedProject } from '../support/linked-project';
import { KEY, serve } from '../support/mock-server';
import { TRACKERS } from '../support/trackers';

describe.each(TRACKERS)('$name', ({ start }) => {
  async function setUp(count = 7, options = { pageCap: 2 }, host = {}) {
    const tracker = await start(count, options);
    const project = linkedProject(tracker.access, host);
    const decide = (n, decision) => project.decide(tracker.id(n), decision);
    return { tracker, mock: tracker.mock, project, decide, bug: (n) => project.bug(tracker.id(n)) };
  }

  /** Answers the nth request for a page of bugs, counting from 1, with each fault in turn. */
  function failPages(tracker, nth, ...faults) {
    let seen = 0;
    tracker.mock.fault = (request) => (tracker.isPage(request) && ++seen >= nth ? faults.shift() : undefined);
  }

  describe('fetching', () => {
    test("from a bug's address, gets every bug past a silent cap, and later only what changed", async () => {
      const { tracker, project, bug } = await setUp();
      expect(await project.sync()).toMatchObject({ bugs: 7, added: 7, warnings: [] });
      expect(await bug(1)).toMatchObject({
        description: 'It fails.',
        component: 'Lid',
        url: tracker.link(1),
        outcome: 'fixed',
        fixers: [tracker.login('ada')],
      });
      expect(await project.view('untriaged')).toEqual([7, 6, 5, 4, 3].map(tracker.id));
      tracker.retitle(4, 'Renamed');
      expect(await project.sync()).toMatchObject({ bugs: 1, updated: 1 });
      expect((await bug(4)).summary).toBe('Renamed');
    });

    test('is recognised from its bare address, with no key sent to find out', async () => {
      const { mock, project } = await setUp();
      expect(await project.call('findTracker', { url: mock.url })).toMatchObject({ address: mock.url });
      expect(JSON.stringify(mock.requests.map(({ headers }) => headers))).not.toMatch(/authorization|api-key/);
      expect(await project.sync({ url: mock.url })).toMatchObject({ bugs: 7 });
    });

    test('brings a long thread and a long history whole', async () => {
      const { tracker, project, bug } = await setUp(3, { pageCap: 9 });
      for (const n of range(45)) {
        tracker.comment(3, 'bo', `Note ${n}`);
        tracker.retitle(3, `Title ${n}`);
      }
      await project.sync();
      expect((await bug(3)).comments.map(({ text }) => text)).toEqual(range(45).map((n) => `Note ${n}`));
      expect((await bug(3)).changes.filter(({ field }) => field === 'summary')).toHaveLength(45);
    });

    test('takes the newest first, opens what it has when interrupted, and goes on from there', async () => {
      const { tracker, project } = await setUp();
      failPages(tracker, 3, {
        status: 400,
        body: { message: 'bad local time', errorMessages: ['bad local time'], error: true },
      });
      await expect(project.sync()).rejects.toThrow('bad local time');
      const first = await project.view('all');
      expect([first.slice(0, 3), first.length < 5]).toEqual([[7, 6, 5].map(tracker.id), true]);
      tracker.retitle(6, 'Changed meanwhile');
      const resumed = await project.sync();
      expect(resumed).toMatchObject({ added: 7 - first.length, total: 7 });
      expect(resumed.bugs).toBeLessThan(7);
      expect((await project.bug(tracker.id(6))).summary).toBe('Changed meanwhile');
    });

    test('loses no bug when another is deleted during a pass', async () => {
      const { tracker, mock, project } = await setUp();
      let pages = 0;
      mock.fault = (request) => void (tracker.isPage(request) && ++pages === 2 && tracker.remove(7));
      await project.sync();
      expect(await project.view('all')).toHaveLength(7);
    });

    test('can be limited to recent years, and widened later', async () => {
      const { tracker, project } = await setUp();
      tracker.retitle(3, 'Recent');
      expect(await project.sync({ years: 0.5 })).toMatchObject({ total: 1 });
      expect(await project.sync()).toMatchObject({ total: 1 });
      expect(await project.sync({ years: null })).toMatchObject({ total: 7 });
    });

    test('joins a project that began with an export, and doubles no bug, comment or person', async () => {
      const { tracker, project, bug } = await setUp();
      tracker.comment(3, 'bo', 'Seen here too.');
      await project.importText(tracker.exportText());
      const people = async () => (await project.call('team')).members.map(({ login }) => login).sort();
      const before = await people();
      expect(await project.sync()).toMatchObject({ added: 0, total: 7 });
      expect([await people(), (await bug(3)).comments.length]).toEqual([before, 1]);
      expect(before).toHaveLength(2);
    });

    test('takes a deleted bug out of triage', async () => {
      const { tracker, project } = await setUp();
      await project.sync();
      tracker.remove(4);
      expect(await project.sync()).toMatchObject({ closed: 1 });
      expect(await project.view('untriaged')).toEqual([7, 6, 5, 3].map(tracker.id));
    });

    test('waits when rate-limited, and survives a dropped connection', async () => {
      const { tracker, project } = await setUp();
      failPages(tracker, 2, tracker.rateLimit, 'drop');
      const started = Date.now();
      expect(await project.sync()).toMatchObject({ bugs: 7 });
      expect(Date.now() - started).toBeGreaterThan(1000);
    });

    test('stops at once on a cancel while the server hangs, and keeps what it has', async () => {
      const { tracker, mock, project } = await setUp();
      failPages(tracker, 2, 'hang');
      const syncing = project.sync();
      await expect.poll(() => mock.requests.filter(tracker.isPage).length).toBe(2);
      const [{ id }] = (await project.call('status')).jobs;
      await project.call('cancelJob', { id });
      await expect(syncing).rejects.toThrow('Cancelled');
      expect(await project.view('all')).toHaveLength(2);
    }, 10_000);
  });

  describe('the key', () => {
    test('that is wrong is an error, is not repeated or kept, and makes no project', async () => {
      const kept = [];
      const { project } = await setUp(
        3,
        {},
        { keys: { find: async () => undefined, keep: async (_, { apiKey }) => kept.push(apiKey) } },
      );
      const error = await project.sync({}, { apiKey: 'expired-key' }).catch((thrown) => thrown);
      expect(error.message).toMatch(/refused the (API key|token)/);
      expect([error.message.includes('expired-key'), kept, (await project.call('status')).project]).toEqual([
        false,
        [],
        null,
      ]);
      await project.sync();
      expect(kept).toEqual([KEY]);
    });

    test('reaches no file, and follows no redirect', async () => {
      const { tracker, mock, project } = await setUp();
      await project.sync();
      const elsewhere = await serve({}, () => ({ body: {} }));
      mock.fault = (request) =>
        tracker.isPage(request) ? { status: 307, headers: { Location: elsewhere.origin } } : undefined;
      await expect(project.sync()).rejects.toThrow('redirects');
      await project.call('closeProject');
      const files = readdirSync(project.folder, { recursive: true, withFileTypes: true }).filter((entry) =>
        entry.isFile(),
      );
      expect(files.filter(({ parentPath, name }) => readFileSync(`${parentPath}/${name}`).includes(KEY))).toEqual([]);
      expect(elsewhere.requests).toEqual([]);
    });
  });

  describe('applying', () => {
    test('sends each kind of decision that it takes, and nothing twice', async () => {
      const { tracker, mock, project, decide, bug } = await setUp(8, {});
      await project.sync();
      const { cannotTake } = (await project.call('status')).project;
      const decisions = [
        [3, { kind: 'assign', login: tracker.login('ada') }],
        [3, { kind: 'priority', value: 'P1' }],
        [3, { kind: 'severity', value: 'major' }],
        [3, { kind: 'cc', login: tracker.login('bo') }],
        [4, { kind: 'close', resolution: 'WONTFIX', text: 'By design.' }],
        [4, { kind: 'milestone', value: '2.0' }],
        [5, { kind: 'duplicate', of: tracker.id(3) }],
        [6, { kind: 'needinfo', text: 'Which *version*?' }],
        [6, { kind: 'labels', add: ['ui'] }],
        [7, { kind: 'ask', login: tracker.login('bo') }],
        [8, { kind: 'move', product: '', component: 'Lid' }],
        [2, { kind: 'reopen' }],
      ].filter(([, { kind }]) => !cannotTake.includes(kind));
      for (const [n, decision] of decisions) await decide(n, decision);
      expect(mock.writes()).toEqual([]);
      expect(await project.send()).toEqual(decisions.map(() => 'sent'));
      const writes = mock.writes().length;

      expect([tracker.holder(3), tracker.comments(4), tracker.isOpen(2)]).toEqual(['ada', ['By design.'], true]);
      expect(await bug(4)).toMatchObject({ outcome: 'declined', milestone: '2.0' });
      expect(await bug(5)).toMatchObject({ outcome: 'duplicate', duplicateOf: tracker.id(3) });
      expect((await bug(6)).labels).toContain('ui');
      expect(carriesText(tracker.comments(6)[0], 'Which *version*?')).toBe(true);
      expect((await bug(8)).component).toBe('Lid');
      await project.sync();
      expect([await project.send(), mock.writes().length]).toEqual([[], writes]);
    }, 60_000);

    test("never writes over a person's later change", async () => {
      const { tracker, mock, project, decide } = await setUp();
      await project.sync();
      for (const n of [3, 4]) await decide(n, { kind: 'assign', login: tracker.login('ada') });
      tracker.assign(3, 'bo');
      tracker.close(4);
      expect(await project.send()).toEqual([expect.stringMatching(/^conflict/), expect.stringMatching(/^overtaken/)]);
      expect(mock.writes()).toEqual([]);
    });

    test.each(['drop', 'drop after'])('closes with one comment, though the first write meets a %s', async (fault) => {
      const { tracker, mock, project, decide } = await setUp();
      await project.sync();
      await decide(3, { kind: 'close', resolution: 'WONTFIX', text: 'Not for [us]: @ada agrees.' });
      mock.fault = (request) => (mock.writes().includes(request) ? fault : undefined);
      await expect(project.send()).rejects.toThrow('did not answer');
      expect(mock.writes()).toHaveLength(1);
      mock.fault = () => undefined;
      expect(await project.send()).toEqual(['sent']);
      expect([tracker.isOpen(3), tracker.comments(3).length]).toEqual([false, 1]);
    });

    test('calls nothing sent that the tracker accepted and ignored', async () => {
      const { tracker, mock, project, decide } = await setUp();
      await project.sync();
      await decide(3, { kind: 'assign', login: tracker.login('ada') });
      mock.ignoresWrites = true;
      expect(await project.send()).toEqual([expect.stringMatching(/^failed/)]);
      expect(mock.writes()).toHaveLength(1);
    });
  });
});
