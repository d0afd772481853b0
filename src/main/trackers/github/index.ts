import { Server } from '../http';
import { type Location, pageOf, type Tracker } from '../tracker';
import { IssueUpdate } from './applying';
import { GitHubClient } from './client';
import { IssueFetcher } from './fetching';
import { gitHubJson } from './json';
import { OPENING, openingSchema, queriesFor } from './queries';
import { pageFor } from './shapes';

const issuePage = (address: string, id: string): string => pageOf(address, `issues/${encodeURIComponent(id)}`);

/** The repository, from the address of any of its pages. */
function locate(url: URL): Location {
  const { origin, host, pathname } = new URL(pageFor(url.href).replace('//www.', '//'));
  const path = pathname
    .split('/')
    .slice(0, 3)
    .join('/')
    .replace(/(\.git)?\/?$/, '/');
  return { address: origin + path, products: [], isSure: /^github\.com$|\.ghe\.com$/.test(host) };
}

export const github: Tracker = {
  kind: 'github',
  formats: { json: gitHubJson },
  links: {
    bug: issuePage,
    // No search lists issues by number.
    several: (address, [id]) => issuePage(address, id),
    bugsPerLink: 1,
    changedSince: (address, day) => pageOf(address, 'issues', { q: `is:issue updated:>=${day}` }),
  },
  // Every repository is a tracker of its own.
  siteOf: (address) => address.replace(/^\w+:\/\/|\/$/g, '').toLowerCase(),
  advice: {
    descriptions: 'ask gh for the body field too',
    dates: 'ask gh for the createdAt field too',
    assignees: 'ask gh for the assignees field too, or sync, which finds the closing pull requests',
    rest: 'give gh --paginate or a higher --limit, or sync',
  },
  cannotTake: ['cc', 'uncc', 'priority', 'severity', 'accept'],
  usesLabels: true,
  closingResolutions: () => ['not planned', 'completed'],
  locate,
  async answersAt(address, network) {
    const { status, headers, json } = await new Server(new URL('/', address).href, undefined, network).request(
      'api/v3/meta',
    );
    return (
      headers.has('x-github-request-id') ||
      (status === 200 ? 'verifiable_password_authentication' : 'documentation_url') in Object(json)
    );
  },
  productsToSync: () => [],
  keyGuide: (address) => ({
    asksEmail: false,
    productsLabel: null,
    url: new URL('/settings/personal-access-tokens/new', address).href,
    text: 'A token is needed even for a public repository. Make a fine-grained one for this repository alone, with read access to Issues and Pull requests; for sending, write access to Issues.',
  }),
  async connect(credentials, network, facts) {
    const client = new GitHubClient(credentials, network);
    const opening = await client.query(openingSchema, OPENING);
    const { nameWithOwner, url, viewerPermission } = opening.repository;
    const [owner, name] = nameWithOwner.split('/');
    client.repository = { owner, name };
    const queries = queriesFor(opening);
    const fetcher = new IssueFetcher(client, queries);
    const abilities = { canTriage: viewerPermission !== 'READ', knowsDuplicates: queries.knowsDuplicates };
    return {
      address: `${url}/`,
      // Whoever can read a repository can read all of its issues.
      account: 'reader',
      serverTime: client.server.time,
      products: async () => [],
      pages: (scope, position) => fetcher.pages(scope, position),
      lastChanges: () => fetcher.lastChanges(),
      fetch: (id) => fetcher.read(id),
      async apply(id, decision, comment) {
        await new IssueUpdate(client, facts, abilities, id).apply(decision, comment);
        return {};
      },
    };
  },
};
