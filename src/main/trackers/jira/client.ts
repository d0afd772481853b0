import { z } from 'zod';
import { UserError } from '../../../shared/errors';
import { type Answer, expected } from '../answers';
import { MOST_TRIES, type Network, type Request, Server } from '../http';
import { type Credentials, TrackerRefusal } from '../tracker';

const infoSchema = z.object({ baseUrl: z.string(), deploymentType: z.string().optional() });
const accountSchema = z.object({
  accountId: z.string().optional(),
  key: z.string().optional(),
  name: z.string().optional(),
});
const errorSchema = z.object({
  errorMessages: z.array(z.string()).catch([]),
  errors: z.record(z.string(), z.string()).catch({}),
  message: z.string().optional(),
});

export const isCloudAddress = (address: string): boolean =>
  /\.(atlassian\.net|jira\.com)$|^api\.atlassian\.com$/.test(new URL(address).hostname);

export class JiraRefusal extends TrackerRefusal {
  constructor(
    message: string,
    readonly status: number,
  ) {
    super(message);
  }
}

/** Talks to Jira Cloud by version 3 of its REST interface, and to Data Center by version 2. */
export class JiraClient {
  readonly server: Server;
  isCloud: boolean;
  /** Where its pages are, which for a scoped token is not where its interface is. */
  address: string;
  account = '';
  private headers: Record<string, string> = {};

  private constructor(
    private readonly credentials: Credentials,
    network: Network,
  ) {
    this.address = credentials.address;
    this.isCloud = isCloudAddress(this.address);
    this.server = new Server(this.address, credentials.apiKey, network);
  }

  static async connect(credentials: Credentials, network: Network): Promise<JiraClient> {
    const client = new JiraClient(credentials, network);
    if (!(await client.identify())) throw new UserError(`${credentials.address} does not answer as Jira.`);
    if (credentials.apiKey) await client.logIn(credentials.apiKey);
    if (/\/ex\/jira\//.test(client.address))
      client.address = `${(await client.get(infoSchema, 'serverInfo')).baseUrl}/`;
    return client;
  }

  static answersAt(address: string, network: Network): Promise<boolean> {
    return new JiraClient({ address }, network).identify();
  }

  async get<Shape>(schema: z.ZodType<Shape>, path: string, query: Request['query'] = {}): Promise<Shape> {
    return expected(schema, await this.request(path, { query }), 'Jira');
  }

  /** A question that is too long for an address. */
  async search<Shape>(schema: z.ZodType<Shape>, path: string, body: object): Promise<Shape> {
    return expected(schema, await this.request(path, { method: 'POST', body, tries: MOST_TRIES }), 'Jira');
  }

  async request(path: string, request: Request): Promise<unknown> {
    const answer = await this.server.request(`rest/api/${this.isCloud ? 3 : 2}/${path}`, {
      ...request,
      headers: this.headers,
    });
    if (/FAILED|DENIED/.test(answer.headers.get('x-seraph-loginreason') ?? '')) throw this.badToken();
    if (answer.status >= 400) throw this.refusal(answer);
    return answer.json;
  }

  /** Jira serves a dead token as it does a stranger, with empty lists and missing issues; only this call tells. */
  async checkToken(): Promise<void> {
    if (!this.credentials.apiKey) return;
    try {
      const { accountId, key, name } = await this.get(accountSchema, 'myself');
      this.account = accountId ?? key ?? name ?? '';
    } catch (error) {
      throw error instanceof JiraRefusal ? this.badToken() : error;
    }
    if (!this.account) throw this.badToken();
  }

  private async identify(): Promise<boolean> {
    const { status, headers, json } = await this.server.request('rest/api/2/serverInfo');
    const info = infoSchema.partial().safeParse(json).data;
    const isShy =
      (status === 401 || status === 403) && (headers.has('x-arequestid') || 'errorMessages' in Object(json));
    this.isCloud ||= info?.deploymentType === 'Cloud' || (isShy && Boolean(this.credentials.email));
    return this.isCloud || isShy || Boolean(info?.baseUrl ?? info?.deploymentType);
  }

  private async logIn(token: string): Promise<void> {
    const { email } = this.credentials;
    if (this.isCloud && !email)
      throw new UserError(
        "Jira Cloud needs the account's e-mail beside its token; on the command line, set WHOFIX_EMAIL.",
      );
    const basic = Buffer.from(`${email}:${token}`).toString('base64');
    this.server.keepSecret(basic);
    this.headers = { Authorization: this.isCloud ? `Basic ${basic}` : `Bearer ${token}` };
    await this.checkToken();
  }

  private badToken(): UserError {
    if (!this.credentials.apiKey) return new UserError('This Jira shows nothing without a token.');
    const hint = this.isCloud
      ? " Check the e-mail too. A token with scopes works only at https://api.atlassian.com/ex/jira/ followed by the site's cloud id."
      : '';
    return new UserError(`Jira refused the token, which may have expired; make a new one.${hint}`);
  }

  private refusal({ status, json }: Answer): JiraRefusal {
    const { errorMessages, errors, message } = errorSchema.parse(Object(json));
    const said = [...errorMessages, ...Object.values(errors)].join(' ') || message;
    return new JiraRefusal(said ? `Jira said: ${this.server.quote(said)}` : `Jira refused (HTTP ${status}).`, status);
  }
}
