import { setTimeout as sleep } from 'node:timers/promises';
import { z } from 'zod';
import { UserError } from '../../shared/errors';
import { bugzillaAddress } from '../../shared/sync';

const TIMEOUT_MS = 120_000;
const MOST_TRIES = 6;
const FIRST_WAIT_MS = 250;
const LONGEST_WAIT_S = 300;
const RETRIED_STATUSES = [429, 502, 503, 504];
const LOOPBACK = /^(localhost|127(\.\d+){3}|\[::1\])$/;

type Query = Record<string, string | number | (string | number)[]>;

/** The server understood, and said no. */
export class TrackerRefusal extends UserError {}

/** Servers differ in where they look for a key. Headers come first, because addresses end up in logs. */
const KEY_STYLES: ((key: string) => { headers?: Record<string, string>; query?: Query })[] = [
  (key) => ({ headers: { 'X-BUGZILLA-API-KEY': key } }),
  (key) => ({ headers: { Authorization: `Bearer ${key}` } }),
  (key) => ({ query: { api_key: key } }),
];

const errorSchema = z.object({ error: z.literal(true).or(z.literal(1)), message: z.string().catch('no reason given') });

/** Talks to one Bugzilla, and to no other host. */
export class BugzillaClient {
  readonly address: string;
  /** The server's clock at its first answer. */
  serverTime: number | null = null;
  private root = 'rest/';
  private credentials: ReturnType<(typeof KEY_STYLES)[number]> = {};

  constructor(
    address: string,
    private readonly key: string | undefined,
    private readonly signal?: AbortSignal,
  ) {
    this.address = bugzillaAddress(address);
    const { protocol, hostname } = new URL(this.address);
    if (key && protocol !== 'https:' && !LOOPBACK.test(hostname))
      throw new UserError('An API key is sent only over HTTPS; give an https:// address.');
    if (key && !/^[\x21-\x7e]+$/.test(key))
      throw new UserError('The API key has characters that no key has; copy it again.');
  }

  /** Finds the REST interface and, given a key, a way to send it that the server heeds. */
  async connect(): Promise<void> {
    if (!(await this.accepts('version'))) {
      this.root = 'rest.cgi/';
      if (!(await this.accepts('version')))
        throw new UserError(`${this.address} does not answer as a Bugzilla 5.0 or newer.`);
    }
    if (!this.key) return;
    let refusal = '';
    for (const style of KEY_STYLES) {
      this.credentials = style(this.key);
      try {
        // Only someone logged in may look an account up by number; an ignored key leaves us anonymous.
        await this.get('user', { ids: 1, include_fields: 'id' });
        return;
      } catch (error) {
        if (!(error instanceof TrackerRefusal)) throw error;
        refusal = error.message;
      }
    }
    throw new UserError(`The server ignored or refused the API key, so nothing was done. ${refusal}`);
  }

  get(path: string, query: Query = {}): Promise<Record<string, unknown>> {
    return this.request('GET', path, query, undefined, MOST_TRIES);
  }

  /** Never repeated after a lost answer, because the change may have been made. */
  put(path: string, body: object): Promise<Record<string, unknown>> {
    return this.request('PUT', path, {}, JSON.stringify(body), 1);
  }

  private async accepts(path: string): Promise<boolean> {
    try {
      return path in (await this.get(path));
    } catch (error) {
      if (error instanceof TrackerRefusal) return false;
      throw error;
    }
  }

  private async request(
    method: string,
    path: string,
    query: Query,
    body: string | undefined,
    triesIfLost: number,
  ): Promise<Record<string, unknown>> {
    const url = new URL(this.root + path, this.address);
    for (const [name, values] of Object.entries({ ...query, ...this.credentials.query })) {
      for (const value of [values].flat()) url.searchParams.append(name, String(value));
    }
    const headers = {
      Accept: 'application/json',
      ...(body && { 'Content-Type': 'application/json' }),
      ...this.credentials.headers,
    };
    for (let tries = 1; ; tries++) {
      const signal = AbortSignal.any([AbortSignal.timeout(TIMEOUT_MS), ...(this.signal ? [this.signal] : [])]);
      // A redirect could carry the key to another host, so none is followed.
      const answer = await fetch(url, { method, headers, body, signal, redirect: 'manual' })
        .then(async (response) => ({ response, text: await response.text() }))
        .catch((error) => ({ response: null, text: String(error.cause?.code ?? error.name) }));
      this.signal?.throwIfAborted();
      const { response, text } = answer;
      if (response && !RETRIED_STATUSES.includes(response.status)) return this.read(response, text);

      const isRateLimit = response?.status === 429;
      const asked = Number(response?.headers.get('retry-after') ?? Number.NaN);
      if (tries >= (isRateLimit ? MOST_TRIES : triesIfLost) || asked > LONGEST_WAIT_S) {
        throw new UserError(
          isRateLimit
            ? `${url.host} is limiting requests; try again later.`
            : `${url.host} did not answer (${response?.status ?? text}); try again later.`,
        );
      }
      await sleep(asked >= 0 ? asked * 1000 : FIRST_WAIT_MS * (isRateLimit ? 16 : 1) * 2 ** (tries - 1), undefined, {
        signal: this.signal,
      });
    }
  }

  private read(response: Response, text: string): Record<string, unknown> {
    this.serverTime ??= Date.parse(response.headers.get('date') ?? '') || null;
    const target = response.headers.get('location');
    if (target)
      throw new UserError(
        `The server redirects to ${this.redacted(new URL(target, this.address).origin)}; if that is your Bugzilla, give that address.`,
      );
    let value: unknown;
    try {
      value = JSON.parse(text);
    } catch {
      throw new TrackerRefusal(`The server answered with something other than JSON (HTTP ${response.status}).`);
    }
    // Some servers report a failure under HTTP 200.
    const failure = errorSchema.safeParse(value).data;
    if (failure || !response.ok)
      throw new TrackerRefusal(`The server said: ${this.redacted(failure?.message ?? `HTTP ${response.status}`)}`);
    return Object(value);
  }

  private redacted(message: string): string {
    return (this.key ? message.replaceAll(this.key, '…') : message).replace(/\s+/g, ' ').slice(0, 300);
  }
}
