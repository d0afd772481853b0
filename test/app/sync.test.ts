import { readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { BugzillaClient } from '../../src/main/trackers/bugzilla-client';
import { KEY, mockBugzilla } from '../support/mock-bugzilla';
import { ADA, BO, NOBODY, restBug } from '../support/planted';
import { newProject } from '../support/project';

const five = [1, 2, 3, 4, 5].map((id) => restBug(id, id === 5 ? { assigned_to: ADA, creator: BO } : {}));
const isPage = (request, after) => request.path === '/rest/bug' && request.query.get('v1') === String(after);

async function setUp(bugs = five, options = {}) {
  const [project, server] = [newProject(), await mockBugzilla(bugs, options)];
  const sync = (apiKey, products) =>
    project.run('startSync', { source: { url: `${server.url}buglist.cgi?x=1`, products }, apiKey, into: project.path });
  const send = async () =>
    project.run('startSending', {
      url: server.url,
      apiKey: KEY,
      origins: (await project.call('outbox')).map(({ origin }) => origin),
    });
  return { project, server, sync, send };
}

describe('sync', () => {
  test('gets every bug past a silent page cap, and later only what changed', async () => {
    const { project, server, sync } = await setUp([...five, restBug(6, { product: 'Other' })], { pageCap: 2 });
    expect(await sync(undefined, ['Quill'])).toMatchObject({ bugs: 5, added: 5 });
    expect(await project.bug(3)).toMatchObject({ description: 'It fails.', url: `${server.url}show_bug.cgi?id=3` });
    server.edit(2, { summary: 'Renamed' });
    expect(await project.run('startSync')).toMatchObject({ bugs: 1, updated: 1 });
  });

  test('ends when the server keeps returning the same bug', async () => {
    const { server, sync } = await setUp();
    server.fault = ({ path }) => (path === '/rest/bug' ? { body: { bugs: [five[2]] } } : undefined);
    expect(await sync()).toMatchObject({ bugs: 1, total: 1 });
  });

  test('keeps the pages before an error under HTTP 200, shows it, and resumes at the gap', async () => {
    const { project, server, sync } = await setUp(five, { pageCap: 2 });
    server.fault = (request) =>
      isPage(request, 2) ? { body: { error: true, code: 100500, message: 'bad local time' } } : undefined;
    await expect(sync()).rejects.toThrow('bad local time');
    await project.call('openProject', { path: project.path });
    expect(await project.view('all')).toEqual(['2', '1']);
    server.fault = () => undefined;
    expect(await sync()).toMatchObject({ bugs: 3, total: 5 });
  });

  test('waits when rate-limited, and survives a dropped connection', async () => {
    const { server, sync } = await setUp();
    const faults = [{ status: 429, headers: { 'Retry-After': '1' }, body: {} }, 'drop'];
    const times = [];
    server.fault = (request) => (isPage(request, 0) && times.push(Date.now()) ? faults.shift() : undefined);
    expect(await sync()).toMatchObject({ bugs: 5 });
    expect(times[1] - times[0]).toBeGreaterThanOrEqual(990);
  });

  test.each(['query', 'bearer'])(
    'finds that the server wants the key in the %s, and never stores it',
    async (keyIn) => {
      const { project, server, sync } = await setUp([restBug(9, { groups: ['staff'] })], { keyIn });
      expect(await sync(KEY)).toMatchObject({ bugs: 1 });
      expect(server.requests.some(({ query }) => query.has('api_key'))).toBe(keyIn === 'query');
      await project.call('closeProject');
      expect(readFileSync(project.path).includes(KEY)).toBe(false);
    },
  );

  test('notices a key that is ignored or wrong, and does not repeat it', async () => {
    await expect((await setUp(five, { keyIn: 'nowhere' })).sync(KEY)).rejects.toThrow('ignored or refused the API key');
    await expect((await setUp()).sync('wrong-key')).rejects.toThrow(/is invalid: …$/);
  });

  test('sends a key only where the lead pointed it, and only encrypted', async () => {
    const { project, server, sync } = await setUp();
    const elsewhere = await mockBugzilla([]);
    await sync();
    await expect(project.run('startSync', { apiKey: KEY })).rejects.toThrow('only to an address that you give');
    server.fault = ({ path }) =>
      path === '/rest/user' ? { status: 302, headers: { Location: elsewhere.url }, body: {} } : undefined;
    await expect(sync(KEY)).rejects.toThrow('redirects');
    expect(elsewhere.requests).toEqual([]);
    expect(() => new BugzillaClient('http://bugs.example.org/', KEY)).toThrow('only over HTTPS');
  });
});

describe('write-back', () => {
  const states = (items) => items.map(({ bug, delivery }) => `${bug} ${delivery.state}`);

  test('sends each kind of decision, and nothing twice', async () => {
    const { project, server, sync, send } = await setUp([...five, restBug(6, { component: 'Lid' })]);
    await sync();
    await project.decide(1, { kind: 'close', resolution: 'WONTFIX', text: 'By design.' });
    for (const decision of [
      { kind: 'priority', value: 'P1' },
      { kind: 'milestone', value: '2.0' },
      { kind: 'cc', login: BO },
      { kind: 'move', product: '', component: 'Lid' },
    ])
      await project.decide(1, decision);
    await project.decide(2, { kind: 'assign', login: ADA });
    await project.decide(3, { kind: 'needinfo', text: 'Steps?' });
    await project.decide(4, { kind: 'duplicate', of: '2' });
    await project.decide(5, { kind: 'ask', login: BO });
    await project.decide(6, { kind: 'snooze', until: null });
    expect(server.puts()).toEqual([]);
    expect((await send()).map(({ delivery }) => delivery.state)).toEqual(Array(9).fill('sent'));
    expect(server.bugs).toMatchObject([
      {
        status: 'RESOLVED',
        resolution: 'WONTFIX',
        priority: 'P1',
        target_milestone: '2.0',
        cc: [BO],
        component: 'Lid',
        comments: [{}, { text: 'By design.' }],
      },
      { assigned_to: ADA },
      { comments: [{}, { text: 'Steps?' }] },
      { dupe_of: 2 },
      { cc: [BO] },
      {},
    ]);
    expect(await send()).toEqual([]);
    expect(server.puts()).toHaveLength(9);
    expect((await project.bug(2)).assignee).toBe(ADA);
  });

  test('never overwrites a change made since, even at the last moment, and gives a reason for a failure', async () => {
    const { project, server, sync, send } = await setUp();
    await sync();
    for (const id of [1, 2]) await project.decide(id, { kind: 'assign', login: ADA });
    await project.decide(3, { kind: 'priority', value: 'P9' });
    server.edit(1, { assigned_to: BO });
    server.fault = ({ method, body }) =>
      void (method === 'PUT' && body.assigned_to === ADA && server.edit(2, { assigned_to: BO }));
    const items = await send();
    expect(states(items)).toEqual(['1 conflict', '2 conflict', '3 failed']);
    expect(items[2].delivery.detail).toContain('no priority named');
    expect([server.find(1).assigned_to, server.find(2).assigned_to]).toEqual([BO, BO]);
  });

  test('a comment whose answer was lost is not posted again', async () => {
    const { project, server, sync, send } = await setUp();
    await sync();
    await project.decide(1, { kind: 'ask', login: ADA });
    server.fault = ({ method }) => (method === 'PUT' ? 'drop after' : undefined);
    await expect(send()).rejects.toThrow('did not answer');
    server.fault = () => undefined;
    expect(states(await send())).toEqual(['1 sent']);
    expect(server.find(1).comments).toHaveLength(2);
  });

  test('never guesses a login that the export cut short', async () => {
    const { project, server, send } = await setUp();
    await project.importBugs(five.map((bug) => ({ ...bug, assigned_to: bug.assigned_to.split('@')[0] })));
    await project.decide(1, { kind: 'assign', login: 'ada' });
    expect((await send())[0].delivery).toMatchObject({
      state: 'failed',
      detail: expect.stringContaining('cut the login ada short'),
    });
    expect(server.find(1).assigned_to).toBe(NOBODY);
  });
});
