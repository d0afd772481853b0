import { request } from 'node:http';
import { expect, onTestFinished, test } from 'vitest';
import { requests } from '../../src/shared/api';
import { scratchFolder } from '../support/project';
import { startServing } from '../support/server';

async function serving(args = ['bin/whofix.js', 'serve'], env = {}) {
  const server = await startServing(args, { WHOFIX_HOME: scratchFolder().folder, ...env });
  onTestFinished(server.stop);
  const authorization = `Bearer ${server.url.hash.slice(1)}`;
  const statusOf = (path, headers, method = 'POST') =>
    new Promise((resolve) =>
      request(server.url.origin, { path, method, headers }, (response) => resolve(response.resume().statusCode)).end(
        method === 'POST' ? '{}' : undefined,
      ),
    );
  const call = async (method, body) =>
    (
      await fetch(`${server.url.origin}/api/call/${method}`, { method: 'POST', headers: { authorization }, body })
    ).json();
  return { ...server, authorization, statusOf, call };
}

test('serve answers only on loopback, with its token, under its own host and origin', async () => {
  const { url, authorization, statusOf } = await serving();
  expect(url.hostname).toBe('127.0.0.1');
  expect(await statusOf('/api/call/status', { authorization, origin: url.origin })).toBe(200);
  expect(await statusOf('/api/call/status', {})).toBe(401);
  expect(await statusOf('/api/upload', { authorization: 'Bearer wrong' })).toBe(401);
  expect(await statusOf('/api/call/status', { authorization, origin: 'http://other.example' })).toBe(403);
  expect(await statusOf('/', { host: `other.example:${url.port}` }, 'GET')).toBe(403);
  expect(await statusOf('/%2e%2e/main/cli.js', {}, 'GET')).toBeGreaterThanOrEqual(400);
  expect((await fetch(url.origin)).headers.get('content-security-policy')).toContain("script-src 'self'");
});

test('every call is validated', async () => {
  const { call } = await serving();
  for (const method of Object.keys(requests))
    expect(await call(method, '7')).toMatchObject({ ok: false, error: expect.stringContaining('not valid') });
  expect(await call('constructor', '{}')).toEqual({ ok: false, error: 'There is no such call.' });
});

test.runIf(process.platform === 'linux')(
  'without a display, the start command says so and serves the interface',
  async () => {
    const { said, call } = await serving(['--import', 'tsx', 'scripts/start.ts'], { DISPLAY: '', WAYLAND_DISPLAY: '' });
    expect(said.join()).toContain('Electron cannot start: there is no display');
    expect(await call('status', '{}')).toEqual({ ok: true, value: { project: null, jobs: [] } });
  },
);
