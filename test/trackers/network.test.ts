import { execFile, execFileSync } from 'node:child_process';
import { copyFileSync, readFileSync } from 'node:fs';
import { createServer } from 'node:https';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { expect, test } from 'vitest';
import { linkedProject } from '../support/linked-project';
import { mockBugzilla } from '../support/mock-bugzilla';
import { KEY, serve } from '../support/mock-server';
import { restBug } from '../support/planted';
import { scratchFolder } from '../support/project';

/** A command's JSON, or its complaint. */
function whofix(folder, command, env, project = 'p.whofix') {
  const args = ['bin/whofix.js', ...command, '--json', '--project', join(folder, project)];
  return promisify(execFile)(process.execPath, args, {
    env: { PATH: process.env.PATH, WHOFIX_HOME: folder, ...env },
  }).then(
    ({ stdout }) => JSON.parse(stdout),
    ({ stderr }) => stderr,
  );
}

const sync = (folder, url, env) => whofix(folder, ['sync', url], env);

test('a server that hangs shows as such, and is given up on within 15 seconds', async () => {
  const server = await mockBugzilla([]);
  server.fault = () => 'hang';
  const [project, started] = [linkedProject({ url: server.url }), Date.now()];
  const syncing = project.sync().catch(({ message }) => message);
  await expect
    .poll(async () => (await project.call('status')).jobs[0]?.progress.stage, { timeout: 9000 })
    .toContain('is not answering');
  expect([await syncing, Date.now() - started < 15_000]).toEqual([
    expect.stringContaining('did not answer for 13 seconds'),
    true,
  ]);
});

test("the command line goes through the environment's proxy", async () => {
  const server = await mockBugzilla([restBug(1)]);
  const proxy = await serve({}, async (request) => ({ body: await (await server.respond(request)).json() }));
  const summary = await sync(scratchFolder().folder, 'http://bugs.invalid/', { HTTP_PROXY: proxy.origin });
  expect([summary.bugs, proxy.requests[0].headers.host]).toEqual([1, 'bugs.invalid']);
});

test("a company's certificate is refused by name until it is trusted", async () => {
  const { folder } = scratchFolder();
  const [key, cert] = ['key.pem', 'cert.pem'].map((name) => join(folder, name));
  const subject = ['-subj', '/CN=Quill', '-addext', 'subjectAltName=IP:127.0.0.1'];
  execFileSync('openssl', ['req', '-x509', '-newkey', 'rsa:2048', '-nodes', '-keyout', key, '-out', cert, ...subject], {
    stdio: 'ignore',
  });
  const listen = (handler) => createServer({ key: readFileSync(key), cert: readFileSync(cert) }, handler);
  const server = await mockBugzilla([restBug(1)], { listen });
  expect(await sync(folder, server.url)).toContain('certificate of 127.0.0.1');
  expect(await sync(folder, server.url, { NODE_EXTRA_CA_CERTS: cert })).toMatchObject({ bugs: 1 });
});

test("a key goes to the stored address only if it was given for that project here, and so never to a stranger's", async () => {
  const [{ folder }, server] = [scratchFolder(), await mockBugzilla([restBug(1)])];
  const withKey = { WHOFIX_API_KEY: KEY };
  await sync(folder, server.url, withKey);
  copyFileSync(join(folder, 'p.whofix'), join(folder, 'mailed.whofix'));
  server.bugs.push(restBug(2, { groups: ['staff'], last_change_time: new Date().toISOString() }));
  server.requests = [];
  expect(await whofix(folder, ['refresh'], withKey, 'mailed.whofix')).toContain('only to an address that you give');
  expect(server.requests).toEqual([]);
  expect(await whofix(folder, ['refresh'], withKey)).toMatchObject({ new: 1 });
});

test('a key is never sent unencrypted', async () => {
  const asked = [];
  const project = linkedProject(
    { url: 'http://bugs.invalid/index.cgi', apiKey: KEY },
    { fetch: (url) => asked.push(url) },
  );
  await expect(project.sync()).rejects.toThrow('only over HTTPS');
  expect(asked).toEqual([]);
});

test('the lead can send while a sync waits for its server', async () => {
  const server = await mockBugzilla([restBug(1), restBug(2), restBug(3)], { pageCap: 2 });
  const project = linkedProject({ url: server.url, apiKey: KEY });
  await project.sync();
  await project.decide(3, { kind: 'priority', value: 'P1' });
  server.edit(3, { summary: 'Renamed' });
  server.fault = ({ query }) =>
    query.get('v1') === '3' ? { status: 429, headers: { 'Retry-After': '2' } } : undefined;
  const syncing = project.sync();
  await expect.poll(() => server.requests.at(-1).query.get('v1')).toBe('3');
  server.fault = () => undefined;
  await new Promise((done) => setTimeout(done, 1000));
  expect(await project.send()).toEqual(['sent']);
  await syncing;
  expect(await project.bug(3)).toMatchObject({ summary: 'Renamed', priority: 'P1' });
});
