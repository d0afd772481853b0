import { z } from 'zod';
import { UserError } from '../../../shared/errors';
import { HOUR, MINUTE } from '../../../shared/time';
import { type Answer, expected, retryAfter, serverTimeOf } from '../answers';
import { MOST_TRIES, type Network, type Request, Server } from '../http';
import { type Credentials, TrackerRefusal } from '../tracker';

/** GitHub asks for this much time between writes. */
const WRITE_GAP_MS = 1000;
const TOO_HEAVY = [502, 504];

const errorSchema = z.object({
  type: z.string().optional(),
  message: z.string().catch(''),
  path: z.array(z.unknown()).catch([]),
});
const replySchema = z.object({
  data: z.unknown().optional(),
  errors: z.array(errorSchema).catch([]),
  message: z.string().catch(''),
});

export type GraphError = z.infer<typeof errorSchema>;

/** The query took too long or asked for too much; a smaller one may pass. */
export class TooHeavy extends UserError {}

export class GitHubRefusal extends TrackerRefusal {
  constructor(
    message: string,
    readonly isMissing = false,
  ) {
    super(message);
  }
}

/** A spent limit can come under 200, 403 or 429. */
function waitAfter(answer: Answer): number | null {
  const { status, headers, json } = answer;
  const { errors, message } = replySchema.parse(Object(json));
  const saysSo = [message, ...errors.map((error) => `${error.type} ${error.message}`)].some((text) =>
    /rate.limit/i.test(text),
  );
  const isSpent = headers.get('x-ratelimit-remaining') === '0';
  if (!(saysSo || status === 429 || (status === 403 && (isSpent || headers.has('retry-after'))))) return null;
  if (headers.has('retry-after')) return retryAfter(answer);
  return isSpent ? (Number(headers.get('x-ratelimit-reset')) + 1) * 1000 - serverTimeOf(headers) : MINUTE;
}

/** A pull request or an account that the token may not see leaves a hole in an issue, and is no reason to stop. */
const isHole = ({ type, path }: GraphError): boolean =>
  (type === 'FORBIDDEN' || type === 'NOT_FOUND') &&
  path.some((step) => ['closer', 'closedByPullRequestsReferences', 'duplicateOf', 'issueType'].includes(String(step)));

/** Reads one repository by GraphQL and writes to it by REST, on github.com or a company's own server. */
export class GitHubClient {
  readonly server: Server;
  /** The repository, which GitHub may have renamed since its address was given. */
  repository: { owner: string; name: string };
  /** Some linked pull requests were hidden from the token. */
  sawHoles = false;
  private readonly roots: { graph: string; rest: string };
  private readonly headers: Record<string, string>;
  private lastWrite = 0;

  constructor({ address, apiKey }: Credentials, network: Network) {
    const { origin, host, pathname } = new URL(address);
    const [, owner, name] = pathname.split('/');
    if (!name) throw new UserError('Give the address of a repository, or of one of its issues.');
    if (!apiKey)
      throw new UserError('GitHub needs a token, even for a public repository; "gh auth token" prints yours.');
    const isOwnServer = !/^github\.com$|\.ghe\.com$/.test(host);
    this.repository = { owner, name };
    this.roots = isOwnServer ? { graph: 'api/graphql', rest: 'api/v3/' } : { graph: 'graphql', rest: '' };
    this.server = new Server(isOwnServer ? `${origin}/` : `https://api.${host}/`, apiKey, network, {
      waitAfter,
      longestWait: HOUR + MINUTE,
    });
    this.headers = { Authorization: `Bearer ${apiKey}`, Accept: 'application/vnd.github+json' };
  }

  /** The query may use `$owner` and `$name`. If it `canShrink`, a timeout is thrown as `TooHeavy` and not tried again. */
  async query<Shape>(
    schema: z.ZodType<Shape>,
    query: string,
    variables: object = {},
    canShrink = false,
  ): Promise<Shape> {
    const answer = await this.server.request(this.roots.graph, {
      method: 'POST',
      headers: this.headers,
      body: { query, variables: { ...this.repository, ...variables } },
      tries: MOST_TRIES,
      accepts: canShrink ? TOO_HEAVY : [],
    });
    if (TOO_HEAVY.includes(answer.status)) throw new TooHeavy('GitHub timed out.');
    if (answer.status >= 400) throw this.refusal(answer);
    const { data, errors } = replySchema.parse(Object(answer.json));
    const failure = errors.find((error) => !isHole(error));
    this.sawHoles ||= errors.length > 0 && !failure;
    if (!failure) return expected(schema, data, 'GitHub');
    const said = `GitHub said: ${this.server.quote(failure.message)}`;
    if (failure.type === 'NOT_FOUND' || failure.type === 'FORBIDDEN')
      throw new GitHubRefusal(said, failure.type === 'NOT_FOUND');
    throw new TooHeavy(said);
  }

  /** `path` is within the repository. A status that the request `accepts` is returned and not thrown. */
  async rest(path: string, request: Request = {}): Promise<Answer> {
    const isWrite = (request.method ?? 'GET') !== 'GET';
    if (isWrite) await this.server.wait(Math.max(0, this.lastWrite + WRITE_GAP_MS - Date.now()));
    const { owner, name } = this.repository;
    const answer = await this.server.request(`${this.roots.rest}repos/${owner}/${name}/${path}`, {
      ...request,
      headers: this.headers,
    });
    if (isWrite) this.lastWrite = Date.now();
    if (answer.status >= 400 && !request.accepts?.includes(answer.status)) throw this.refusal(answer);
    return answer;
  }

  private refusal({ status, json }: Answer): UserError {
    if (status === 401) return new UserError('GitHub refused the token, which may have expired; make a new one.');
    const { message, errors } = replySchema.parse(Object(json));
    const said = [message, ...errors.map((error) => error.message)].filter(Boolean).join(': ');
    return new GitHubRefusal(said ? `GitHub said: ${this.server.quote(said)}` : `GitHub refused (HTTP ${status}).`);
  }
}
