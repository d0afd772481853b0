import { randomBytes, randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { createWriteStream, mkdirSync, mkdtempSync, rmSync } from 'node:fs';
import type { Server } from 'node:http';
import type { AddressInfo } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { pipeline } from 'node:stream/promises';
import { createAdaptorServer, type HttpBindings } from '@hono/node-server';
import { serveStatic } from '@hono/node-server/serve-static';
import { Hono } from 'hono';
import { bearerAuth } from 'hono/bearer-auth';
import { bodyLimit } from 'hono/body-limit';
import { securityPolicyFor } from '../../shared/bridge';
import { messageOf, UserError } from '../../shared/errors';
import type { App } from '../app';

const LOOPBACK = '127.0.0.1';
const LARGEST_CALL = 8 * 1024 * 1024;

export interface RunningServer {
  /** With the token in the fragment, which a browser never sends or passes on. */
  url: string;
  close(): void;
}

function createRoutes(
  app: App,
  token: string,
  interfaceFolder: string,
  uploads: string,
): Hono<{ Bindings: HttpBindings }> {
  const routes = new Hono<{ Bindings: HttpBindings }>();
  routes.use(async (context, next) => {
    const { localPort } = context.env.incoming.socket;
    const host = context.req.header('host') ?? '';
    const origin = context.req.header('origin');
    // The Host check defeats DNS rebinding, and the Origin check other pages in the same browser.
    const isOurs = [`${LOOPBACK}:${localPort}`, `localhost:${localPort}`].includes(host);
    if (!isOurs || (origin !== undefined && origin !== `http://${host}`)) return context.text('Forbidden', 403);
    context.header('Content-Security-Policy', securityPolicyFor(context.req.path));
    context.header('X-Content-Type-Options', 'nosniff');
    context.header('Referrer-Policy', 'no-referrer');
    return next();
  });
  routes.use('/api/*', bearerAuth({ token }));
  routes.post('/api/call/:method', bodyLimit({ maxSize: LARGEST_CALL }), async (context) =>
    context.json(await app.reply(context.req.param('method'), await context.req.json().catch(() => null))),
  );
  // A browser cannot name a dropped file's path, so it sends the bytes and gets a path back.
  routes.post('/api/upload', async (context) => {
    const folder = join(uploads, randomUUID());
    const path = join(
      folder,
      (context.req.query('name') ?? '').replace(/[^\p{L}\p{N} ._-]|^\./gu, '_').slice(-100) || 'export',
    );
    try {
      mkdirSync(folder);
      await pipeline(context.env.incoming, createWriteStream(path));
      return context.json({ ok: true, value: path });
    } catch (error) {
      return context.json({ ok: false, error: `The file could not be received: ${messageOf(error)}.` });
    }
  });
  routes.get('*', serveStatic({ root: interfaceFolder }));
  return routes;
}

export async function startServer(
  app: App,
  { port, interfaceFolder }: { port: number; interfaceFolder: string },
): Promise<RunningServer> {
  const token = randomBytes(24).toString('base64url');
  const uploads = mkdtempSync(join(tmpdir(), 'whofix-uploads-'));
  const server = createAdaptorServer({ fetch: createRoutes(app, token, interfaceFolder, uploads).fetch }) as Server;
  const close = (): void => {
    server.close();
    server.closeAllConnections();
    rmSync(uploads, { recursive: true, force: true });
  };
  try {
    await once(server.listen(port, LOOPBACK), 'listening');
  } catch (error) {
    close();
    throw new UserError(`Whofix cannot listen on port ${port}: ${messageOf(error)}.`);
  }
  return { url: `http://${LOOPBACK}:${(server.address() as AddressInfo).port}/#${token}`, close };
}
