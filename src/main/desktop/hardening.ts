import { isAbsolute, join, relative } from 'node:path';
import { pathToFileURL } from 'node:url';
import { app, net, protocol, session, shell } from 'electron';
import { COMPUTE_PATH, securityPolicyFor } from '../../shared/bridge';

const SCHEME = 'whofix';
export const INTERFACE_URL = `${SCHEME}://app/`;
export const COMPUTE_URL = `${SCHEME}://app${COMPUTE_PATH}`;

/** Must run before the app is ready. */
export function hardenApp(): void {
  protocol.registerSchemesAsPrivileged([
    { scheme: SCHEME, privileges: { standard: true, secure: true, supportFetchAPI: true } },
  ]);
  app.on('web-contents-created', (_event, contents) => {
    contents.on('will-navigate', (event) => event.preventDefault());
    contents.on('will-attach-webview', (event) => event.preventDefault());
    contents.setWindowOpenHandler(({ url }) => {
      if (URL.canParse(url) && /^https?:$/.test(new URL(url).protocol)) void shell.openExternal(url);
      return { action: 'deny' };
    });
  });
}

/** Serves the bundled interface, and keeps the window from reaching anything else. */
export function confineSession(interfaceFolder: string): void {
  const { defaultSession } = session;
  defaultSession.setSpellCheckerEnabled(false);
  defaultSession.setSpellCheckerLanguages([]);
  // Alerts are the one thing that the window may ask of the system.
  defaultSession.setPermissionCheckHandler((_contents, permission) => permission === 'notifications');
  defaultSession.setPermissionRequestHandler((_contents, permission, answer) => answer(permission === 'notifications'));
  defaultSession.webRequest.onBeforeRequest({ urls: ['*://*/*'] }, (_details, answer) => answer({ cancel: true }));

  protocol.handle(SCHEME, async ({ url }) => {
    const path = join(interfaceFolder, new URL(url).pathname.replace(/^\/$/, 'index.html'));
    const inside = relative(interfaceFolder, path);
    if (!url.startsWith(INTERFACE_URL) || inside.startsWith('..') || isAbsolute(inside))
      return new Response(null, { status: 404 });
    const file = await net.fetch(pathToFileURL(path).href);
    const headers = new Headers(file.headers);
    headers.set('Content-Security-Policy', securityPolicyFor(new URL(url).pathname));
    return new Response(file.body, { headers });
  });
}
