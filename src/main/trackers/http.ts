import { setTimeout as sleep } from 'node:timers/promises';
import { UserError } from '../../shared/errors';
import { roughDuration } from '../../shared/wording';
import { type Answer, isOutage, type RateLimits, SECOND, serverTimeOf, USUAL_LIMITS } from './answers';

/** Silence is shown after the first of these times. A server that has never answered gets the second, any other the third. */
const SILENCE = { shown: 5 * SECOND, atFirst: 13 * SECOND, later: 55 * SECOND };
export const MOST_TRIES = 6;
const FIRST_WAIT_MS = 250;
const FIRST_LIMITED_WAIT_MS = 4 * SECOND;
const LOOPBACK = /^(localhost|127(\.\d+){3}|\[::1\])$/;
const BAD_CERTIFICATE = /CERT|SELF_SIGNED|UNABLE_TO_VERIFY/;

/** Chromium would call itself a browser, whose writes Jira refuses as forged. */
const USUAL_HEADERS = { Accept: 'application/json', 'User-Agent': 'Whofix' };
const JSON_BODY = { 'Content-Type': 'application/json' };

export type Fetch = (url: string, init: RequestInit) => Promise<Response>;

/** How a connection reaches the network, and what it tells the lead meanwhile. */
export interface Network {
  fetch: Fetch;
  signal?: AbortSignal;
  onWait(reason: string): void;
}

export type Query = Record<string, string | number | (string | number)[]>;

export interface Request {
  method?: 'GET' | 'POST' | 'PUT' | 'PATCH' | 'DELETE';
  query?: Query;
  headers?: Record<string, string>;
  body?: unknown;
  /** How often to try if no answer comes. A write gets one try, because the change may have been made. */
  tries?: number;
  /** Redirects and failures that are an answer to this request, and no fault. */
  accepts?: number[];
}

/** No answer came, so a write may or may not have been made. */
export class NoAnswer extends UserError {}

export const isLoopback = (url: string): boolean => LOOPBACK.test(new URL(url).hostname);

function parsed(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}

/** Talks JSON to one address, and to no other: a redirect could carry the key elsewhere, so none is followed. */
export class Server {
  readonly host: string;
  private readonly secrets: string[] = [];
  private firstAnswerAt: number | null = null;

  constructor(
    private readonly root: string,
    key: string | undefined,
    private readonly network: Network,
    private readonly limits: RateLimits = USUAL_LIMITS,
  ) {
    this.host = new URL(root).host;
    if (key) this.keepSecret(key);
    if (key && !root.startsWith('https:') && !isLoopback(root))
      throw new UserError('An API key is sent only over HTTPS; give an https:// address.');
    if (key && !/^[\x21-\x7e]+$/.test(key))
      throw new UserError('The API key has characters that no key has; copy it again.');
  }

  /** The server's clock at its first answer. */
  get time(): number {
    return this.firstAnswerAt ?? Date.now();
  }

  async request(path: string, request: Request = {}): Promise<Answer> {
    const { method = 'GET', tries = method === 'GET' ? MOST_TRIES : 1 } = request;
    for (let tried = 1; ; tried++) {
      const answer = await this.send(path, request);
      const asked = typeof answer === 'string' ? null : this.limits.waitAfter(answer);
      if (asked !== null) {
        const wait = Number.isNaN(asked) ? FIRST_LIMITED_WAIT_MS * 2 ** (tried - 1) : Math.max(0, asked);
        if (tried >= MOST_TRIES || wait > this.limits.longestWait)
          throw new UserError(`${this.host} is limiting requests; try again later.`);
        await this.wait(wait, `${this.host} is limiting requests; going on in ${roughDuration(wait / SECOND)}`);
      } else if (typeof answer === 'string' || (isOutage(answer) && !request.accepts?.includes(answer.status))) {
        const failure = `${this.host} did not answer (${typeof answer === 'string' ? answer : answer.status})`;
        if (tried >= tries) throw new NoAnswer(`${failure}; try again later.`);
        await this.wait(FIRST_WAIT_MS * 2 ** (tried - 1), `${failure}; try ${tried + 1} of ${tries}`);
      } else return answer;
    }
  }

  wait(milliseconds: number, reason?: string): Promise<void> {
    if (reason) this.network.onWait(reason);
    return sleep(milliseconds, undefined, { signal: this.network.signal });
  }

  keepSecret(secret: string): void {
    this.secrets.push(secret);
  }

  /** The server's own words, fit to show. */
  quote(message: string): string {
    const safe = this.secrets.reduce((text, secret) => text.replaceAll(secret, '…'), message);
    return safe.replace(/\s+/g, ' ').slice(0, 300);
  }

  /** The answer, or the name of a failure that may pass. */
  private async send(path: string, request: Request): Promise<Answer | string> {
    const { method, query = {}, headers, body } = request;
    const url = new URL(path, this.root);
    for (const [name, values] of Object.entries(query))
      for (const value of [values].flat()) url.searchParams.append(name, String(value));
    const patience = this.firstAnswerAt === null ? SILENCE.atFirst : SILENCE.later;
    const silence = new AbortController();
    const timers = [
      setTimeout(() => this.network.onWait(`${this.host} is not answering; still waiting`), SILENCE.shown),
      setTimeout(() => silence.abort(), patience),
    ];
    const stop = (): void => silence.abort();
    this.network.signal?.throwIfAborted();
    this.network.signal?.addEventListener('abort', stop);
    try {
      const response = await this.network.fetch(url.href, {
        method,
        headers: { ...USUAL_HEADERS, ...(body !== undefined && JSON_BODY), ...headers },
        body: body === undefined ? undefined : JSON.stringify(body),
        signal: silence.signal,
        redirect: 'manual',
      });
      const chunks: Uint8Array[] = [];
      for await (const chunk of response.body ?? []) {
        chunks.push(chunk);
        for (const timer of timers) timer.refresh();
      }
      this.firstAnswerAt ??= serverTimeOf(response.headers);
      if (response.status >= 300 && response.status < 400 && !request.accepts?.includes(response.status))
        throw this.redirected(response);
      return { status: response.status, headers: response.headers, json: parsed(Buffer.concat(chunks).toString()) };
    } catch (error) {
      this.network.signal?.throwIfAborted();
      if (error instanceof UserError) throw error;
      if (silence.signal.aborted)
        throw new NoAnswer(`${this.host} did not answer for ${patience / SECOND} seconds; try again later.`);
      return this.nameOf(error);
    } finally {
      for (const timer of timers) clearTimeout(timer);
      this.network.signal?.removeEventListener('abort', stop);
    }
  }

  private redirected({ headers }: Response): UserError {
    const target = new URL(headers.get('location') ?? '', this.root).origin;
    return new UserError(
      target === new URL(this.root).origin
        ? `${this.host} redirects elsewhere, perhaps to a login page; check the address and the key.`
        : `The server redirects to ${this.quote(target)}; if that is your tracker, give that address.`,
    );
  }

  /** Node gives a failure's code as its cause, and Chromium in its message. */
  private nameOf(error: unknown): string {
    const { cause, message } = Object(error);
    const name = String(cause?.code ?? /ERR_\w+/.exec(message)?.[0] ?? 'no connection');
    if (BAD_CERTIFICATE.test(name))
      throw new UserError(
        `The certificate of ${this.host} is not trusted (${name}); add your company's to the system, or on the command line name its file in NODE_EXTRA_CA_CERTS.`,
      );
    return name;
  }
}
