import { createHash } from 'node:crypto';
import { type Links, pageOf, type Tracker } from '../tracker';
import { activityReader, isActivityPage } from './activity';
import { BugUpdate } from './applying';
import { BugzillaClient } from './client';
import { bugzillaCsv } from './csv';
import { lastChanges, pages, products, read } from './fetching';
import { bugzillaJson } from './rest';
import { bugzillaXml } from './xml';

const STOCK_RESOLUTIONS = ['INVALID', 'WONTFIX', 'WORKSFORME', 'FIXED'];

const links: Links = {
  bug: (address, id) => pageOf(address, 'show_bug.cgi', { id }),
  several: (address, ids) => pageOf(address, 'buglist.cgi', { bug_id: ids.join(','), tweak: '1' }),
  bugsPerLink: 400,
  changedSince: (address, day, inProducts) =>
    pageOf(address, 'buglist.cgi', [
      ...Object.entries({ f1: 'delta_ts', o1: 'greaterthaneq', v1: day, limit: '0' }),
      ...inProducts.map((product) => ['product', product]),
    ]),
};

export const bugzilla: Tracker = {
  kind: 'bugzilla',
  formats: {
    json: bugzillaJson,
    xml: { roots: ['bugzilla', 'bug'], load: async (sink) => bugzillaXml(sink) },
    csv: bugzillaCsv,
    page: (head, sink) => (isActivityPage(head) ? activityReader(sink) : undefined),
  },
  links,
  siteOf: (address) => new URL(address).host,
  advice: {
    descriptions: 'in Bugzilla, use the XML button under the list',
    dates: 'add the Opened column, or use XML',
    assignees: 'add the Assignee column',
    rest: "add &limit=0 to the search's address, export in date ranges, or sync",
  },
  cannotTake: [],
  usesLabels: false,
  closingResolutions: (seen) => [...new Set([...seen, ...STOCK_RESOLUTIONS])],
  locate: ({ origin, pathname, searchParams }) => ({
    address: `${origin}${pathname.replace(/\/(rest(\.cgi)?(\/.*)?|[^/]*\.cgi|home)?$/, '')}/`,
    products: searchParams.getAll('product'),
    isSure: pathname.includes('.cgi'),
  }),
  answersAt: BugzillaClient.answersAt,
  productsToSync: (chosen) => chosen,
  keyGuide: (address) => ({
    asksEmail: false,
    productsLabel: 'Products',
    url: pageOf(address, 'userprefs.cgi', { tab: 'apikey' }),
    text: "A key has its account's rights. Syncing needs one only for restricted bugs and whole logins; sending needs the editbugs group.",
  }),
  async connect(credentials, network, facts) {
    const { address, apiKey } = credentials;
    const client = await BugzillaClient.connect(credentials, network);
    return {
      address,
      // Stock Bugzilla does not say whose a key is. These few bits tell two keys apart, and give neither away.
      account: apiKey ? createHash('sha256').update(apiKey).digest('hex').slice(0, 4) : '',
      serverTime: client.server.time,
      products: () => products(client),
      pages: (scope, position) => pages(client, scope, position),
      lastChanges: (ids) => lastChanges(client, ids),
      fetch: (id) => read(client, id),
      apply: (id, decision, comment) =>
        new BugUpdate(client, facts, id, links.bug(address, id)).apply(decision, comment),
    };
  },
};
