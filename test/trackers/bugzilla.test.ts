import { describe, expect, test } from 'vitest';
import { linkedProject } from '../support/linked-project';
import { KEY, mockBugzilla } from '../support/mock-bugzilla';
import { ADA, BO, NOBODY, restBug } from '../support/planted';

const five = [1, 2, 3, 4, 5].map((id) => restBug(id, id === 5 ? { assigned_to: ADA, creator: BO } : {}));
const ANONYMOUS = { apiKey: undefined };

async function setUp(bugs = five, options = {}) {
  const server = await mockBugzilla(bugs, options);
  return { server, project: linkedProject({ url: `${server.url}buglist.cgi?x=1`, apiKey: KEY }) };
}

describe('sync', () => {
  test('ends when the server keeps returning the same bug', async () => {
    const { server, project } = await setUp();
    server.fault = ({ path }) => (path === '/rest/bug' ? { body: { bugs: [five[2]] } } : undefined);
    expect(await project.sync()).toMatchObject({ bugs: 1, total: 1 });
  });

  test('shows an error that comes under HTTP 200', async () => {
    const { server, project } = await setUp();
    server.fault = ({ path }) =>
      path === '/rest/bug' ? { body: { error: true, code: 100500, message: 'bad local time' } } : undefined;
    await expect(project.sync()).rejects.toThrow('bad local time');
  });

  test('follows a bug that was moved out of the product until it closes', async () => {
    const { server, project } = await setUp([...five, restBug(6, { product: 'Other' })], { pageCap: 2 });
    expect(await project.sync({ products: ['Quill'] })).toMatchObject({ total: 5 });
    server.edit(2, { product: 'Other' });
    await project.sync({ products: ['Quill'] });
    expect((await project.bug(2)).product).toBe('Other');
    Object.assign(server.find(2), {
      status: 'RESOLVED',
      resolution: 'FIXED',
      last_change_time: new Date(Date.now() + 5000).toISOString(),
    });
    expect(await project.sync({ products: ['Quill'] })).toMatchObject({ closed: 1, total: 5 });
  });

  test('a bug that becomes restricted is kept out of exports and triage, and returns with a key', async () => {
    const { server, project } = await setUp();
    await project.sync({}, ANONYMOUS);
    server.edit(2, { groups: ['staff'] });
    await project.sync({}, ANONYMOUS);
    expect([(await project.bug(2)).isRestricted, await project.view('open')]).toEqual([true, ['5', '4', '3', '1']]);
    await project.sync();
    expect(await project.view('open')).toContain('2');
    expect((await project.sync({}, ANONYMOUS)).warnings).toEqual([
      expect.stringContaining('did not show 1 restricted bug'),
    ]);
    expect(await project.view('open')).toContain('2');
  });

  test('a key added later brings the older restricted bugs', async () => {
    const { project } = await setUp([restBug(1, { groups: ['staff'] }), restBug(2)]);
    expect(await project.sync({}, ANONYMOUS)).toMatchObject({ total: 1 });
    expect(await project.sync()).toMatchObject({ total: 2 });
    expect(await project.sync()).toMatchObject({ bugs: 0 });
  });

  test("reads Red Hat's lists, attachments' names and disabled accounts", async () => {
    const attachments = [
      { file_name: 'lid.txt', is_patch: 1 },
      { file_name: 'secret.txt', is_private: 1 },
    ];
    const fixed = { status: 'CLOSED', resolution: 'ERRATA' };
    const { server, project } = await setUp([
      restBug(1, { component: ['Lid'], version: ['9'], attachments }),
      restBug(2, { assigned_to: ADA, ...fixed }),
      restBug(3, { assigned_to: BO, ...fixed }),
    ]);
    server.disabled = [BO];
    await project.sync();
    expect(await project.bug(1)).toMatchObject({ component: 'Lid', attachments: [{ name: 'lid.txt', isPatch: true }] });
    expect((await project.suggest(1)).candidates.map(({ login }) => login)).toEqual([ADA]);
  });
});

describe('the key', () => {
  test.each(['query', 'bearer', 'header'])('is sent as the server wants it: %s', async (keyIn) => {
    const { server, project } = await setUp([restBug(9, { groups: ['staff'] })], { keyIn });
    expect(await project.sync()).toMatchObject({ bugs: 1 });
    expect(server.requests.some(({ query }) => query.has('api_key'))).toBe(keyIn === 'query');
  });

  test('that is ignored is noticed', async () => {
    await expect((await setUp(five, { keyIn: 'nowhere' })).project.sync()).rejects.toThrow(
      'ignored or refused the API key',
    );
  });

  test('that is wrong costs one try', async () => {
    const { server, project } = await setUp(five, { keyIn: 'header' });
    await expect(project.sync({}, { apiKey: 'wrong-key' })).rejects.toThrow(/is invalid: …$/);
    expect(server.requests.filter(({ path }) => path === '/rest/user')).toHaveLength(1);
  });

  test('works where the first account is hidden from it', async () => {
    const { server, project } = await setUp();
    const hidden = {
      status: 401,
      body: { error: true, code: 304, message: 'You are not authorized to access this user.' },
    };
    server.fault = ({ path, query }) => (path === '/rest/user' && query.has('api_key') ? hidden : undefined);
    expect(await project.sync()).toMatchObject({ bugs: 5 });
  });
});

describe('sending', () => {
  const ink = restBug(6, { product: 'Ink', component: 'Well' });
  const products = { Ink: { versions: ['1.0', '2.0'], milestones: ['Backlog', 'M1'], owner: 'ink-inbox@example.org' } };
  const toInk = { kind: 'move', product: 'Ink', component: 'Well' };

  test('never moves a restricted bug to another product, which could make it public', async () => {
    const { server, project } = await setUp([...five, ink], { products });
    await project.sync();
    await project.decide(1, toInk);
    server.edit(1, { groups: ['staff'] });
    expect(await project.send()).toEqual([expect.stringContaining(`${server.url}show_bug.cgi?id=1`)]);
    expect([server.writes(), server.find(1).groups]).toEqual([[], ['staff']]);
  });

  test("a move names a version and a milestone that exist there, and only a placeholder gives way to the component's own", async () => {
    const { server, project } = await setUp([...five, ink], { products });
    await project.sync();
    for (const id of [1, 5]) await project.decide(id, toInk);
    expect(await project.send()).toEqual(['sent', 'sent']);
    expect([server.find(1), server.find(5)]).toMatchObject([
      { product: 'Ink', version: '2.0', target_milestone: 'Backlog', assigned_to: 'ink-inbox@example.org' },
      { product: 'Ink', assigned_to: ADA },
    ]);
  });

  test('a question sets the needinfo flag where the component has one', async () => {
    const { server, project } = await setUp([...five, ink], { products: { Ink: { hasNeedinfo: true } } });
    await project.sync();
    for (const id of [1, 6]) await project.decide(id, { kind: 'needinfo', text: 'Steps?' });
    expect(await project.send()).toEqual(['sent', 'sent']);
    expect([server.find(1).flags, server.find(6).flags]).toEqual([
      undefined,
      [{ name: 'needinfo', status: '?', requestee: ink.creator, new: true }],
    ]);
  });

  test('a question to someone who blocks the flag is posted without it', async () => {
    const { server, project } = await setUp([ink], { products: { Ink: { hasNeedinfo: true } } });
    await project.sync();
    await project.decide(6, { kind: 'needinfo', text: 'Steps?' });
    server.fault = ({ body }) =>
      body?.flags ? { status: 400, body: { error: true, message: 'Not accepting requests.' } } : undefined;
    expect([await project.send(), server.find(6).comments.length]).toEqual([['sent'], 2]);
  });

  test("closes with the site's own status", async () => {
    const { server, project } = await setUp(five, { statuses: { NEW: true, VERIFIED: true, CLOSED: false } });
    await project.sync();
    await project.decide(1, { kind: 'close', resolution: 'WONTFIX' });
    expect([await project.send(), server.find(1).status]).toEqual([['sent'], 'CLOSED']);
  });

  test('gives a bug back to whoever took it at the last moment, and gives the reason for a refusal', async () => {
    const { server, project } = await setUp();
    await project.sync();
    await project.decide(2, { kind: 'assign', login: ADA });
    await project.decide(3, { kind: 'priority', value: 'P9' });
    server.fault = ({ method, body }) =>
      void (method === 'PUT' && body.assigned_to === ADA && server.edit(2, { assigned_to: BO }));
    expect(await project.send()).toEqual([
      expect.stringMatching(/^conflict/),
      expect.stringMatching(/^failed.*no priority named/),
    ]);
    expect(server.find(2).assigned_to).toBe(BO);
  });

  test('never guesses a login that the export cut short', async () => {
    const { server, project } = await setUp();
    await project.importBugs(five.map((bug) => ({ ...bug, assigned_to: bug.assigned_to.split('@')[0] })));
    await project.decide(1, { kind: 'assign', login: 'ada' });
    expect(await project.send()).toEqual([expect.stringContaining('cut the login ada short')]);
    expect(server.find(1).assigned_to).toBe(NOBODY);
  });
});
