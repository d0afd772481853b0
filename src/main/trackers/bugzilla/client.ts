import { z } from 'zod';
import { UserError } from '../../../shared/errors';
import { expected } from '../answers';
import { type Network, type Query, type Request, Server } from '../http';
import { type Credentials, TrackerRefusal } from '../tracker';

export const CODES = { noSuchBug: 101, restrictedBug: 102, hiddenUser: 304, badKey: 306 };

/** Servers differ in where they look for a key. Headers come first, because addresses end up in logs. */
const KEY_STYLES: ((key: string) => Pick<Request, 'headers' | 'query'>)[] = [
  (key) => ({ headers: { 'X-BUGZILLA-API-KEY': key } }),
  (key) => ({ headers: { Authorization: `Bearer ${key}` } }),
  (key) => ({ query: { api_key: key } }),
];

const errorSchema = z.object({
  error: z.literal(true).or(z.literal(1)),
  code: z.number().catch(0),
  message: z.string().catch('no reason given'),
});

export class BugzillaRefusal extends TrackerRefusal {
  constructor(
    message: string,
    readonly code = 0,
  ) {
    super(message);
  }
}

export class BugzillaClient {
  readonly server: Server;
  isLoggedIn = false;
  private root = 'rest/';
  private credentials: Pick<Request, 'headers' | 'query'> = {};

  private constructor({ address, apiKey }: Credentials, network: Network) {
    this.server = new Server(address, apiKey, network);
  }

  /** Finds the REST interface and, given a key, a way to send it that the server heeds. */
  static async connect(credentials: Credentials, network: Network): Promise<BugzillaClient> {
    const client = new BugzillaClient(credentials, network);
    if (!(await client.findRoot()))
      throw new UserError(`${credentials.address} does not answer as a Bugzilla 5.0 or newer.`);
    if (credentials.apiKey) await client.logIn(credentials.apiKey);
    client.isLoggedIn = Boolean(credentials.apiKey);
    return client;
  }

  static answersAt(address: string, network: Network): Promise<boolean> {
    return new BugzillaClient({ address }, network).findRoot();
  }

  async get<Shape>(schema: z.ZodType<Shape>, path: string, query: Query = {}): Promise<Shape> {
    return expected(schema, await this.request(path, { query }), 'Bugzilla');
  }

  put(path: string, body: object): Promise<unknown> {
    return this.request(path, { method: 'PUT', body });
  }

  private async findRoot(): Promise<boolean> {
    for (this.root of ['rest/', 'rest.cgi/']) {
      const { json } = await this.server.request(`${this.root}version`);
      if (typeof Object(json).version === 'string') return true;
    }
    return false;
  }

  private async logIn(key: string): Promise<void> {
    let refusal = '';
    for (const style of KEY_STYLES) {
      this.credentials = style(key);
      try {
        // Only someone logged in may look an account up by number; an ignored key leaves us anonymous.
        await this.request('user', { query: { ids: 1, include_fields: 'id' } });
        return;
      } catch (error) {
        if (!(error instanceof BugzillaRefusal)) throw error;
        if (error.code === CODES.hiddenUser) return;
        refusal = error.message;
        // Some servers lock out an address that keeps offering a wrong key.
        if (error.code === CODES.badKey) break;
      }
    }
    throw new UserError(`The server ignored or refused the API key, so nothing was done. ${refusal}`);
  }

  private async request(path: string, request: Request): Promise<unknown> {
    const { status, json } = await this.server.request(this.root + path, {
      ...request,
      headers: this.credentials.headers,
      query: { ...request.query, ...this.credentials.query },
    });
    // Some servers report a failure under HTTP 200.
    const failure = errorSchema.safeParse(json).data;
    if (failure) throw new BugzillaRefusal(`The server said: ${this.server.quote(failure.message)}`, failure.code);
    if (status >= 400) throw new BugzillaRefusal(`The server refused (HTTP ${status}).`);
    if (json === undefined) throw new UserError('The server answered with something other than JSON.');
    return json;
  }
}
