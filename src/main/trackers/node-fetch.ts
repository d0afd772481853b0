import type { Dispatcher } from 'undici';
import { type Fetch, isLoopback } from './http';

let proxies: Dispatcher | undefined;

/** Node's own `fetch` ignores `HTTPS_PROXY`. As in a browser, this computer is never reached through a proxy. */
export const fetchByEnvironment: Fetch = async (url, init) => {
  const { fetch, EnvHttpProxyAgent } = await import('undici');
  proxies ??= new EnvHttpProxyAgent({ proxyTunnel: false });
  const dispatcher = isLoopback(url) ? undefined : proxies;
  return fetch(url, { ...(init as object), dispatcher }) as Promise<unknown> as Promise<Response>;
};
