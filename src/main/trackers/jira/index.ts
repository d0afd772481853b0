import { type Links, pageOf, type Tracker } from '../tracker';
import { locate } from './address';
import { IssueUpdate } from './applying';
import { isCloudAddress, JiraClient } from './client';
import { jiraCsv } from './csv';
import { lastChanges, pages, products, read } from './fetching';
import { jiraJson } from './rest';
import { inProjects } from './terms';

const search = (address: string, ...conditions: string[]): string =>
  pageOf(address, 'issues/', { jql: conditions.join(' AND ') });

const links: Links = {
  bug: (address, id) => pageOf(address, `browse/${encodeURIComponent(id)}`),
  several: (address, ids) => search(address, `key in (${ids.join(', ')})`),
  bugsPerLink: 200,
  changedSince: (address, day, keys) =>
    search(address, ...(keys.length > 0 ? [inProjects(keys)] : []), `updated >= "${day}"`),
};

export const jira: Tracker = {
  kind: 'jira',
  formats: {
    json: jiraJson,
    xml: { roots: ['rss'], load: async (sink) => (await import('./xml')).jiraXml(sink) },
    csv: jiraCsv,
  },
  links,
  siteOf: (address) => new URL(address).host,
  advice: {
    descriptions: 'in Jira, export XML, or CSV with all fields',
    dates: 'export XML, or CSV with all fields',
    assignees: 'export XML, or CSV with all fields',
    rest: 'export the rest in date ranges and import all the files together, or sync',
  },
  cannotTake: ['severity'],
  usesLabels: false,
  closingResolutions: (seen) => (seen.length > 1 ? seen : [...new Set([...seen, "Won't Do", 'Done'])]),
  locate,
  answersAt: JiraClient.answersAt,
  // One site holds a whole company's projects.
  productsToSync: (chosen, held) => (chosen.length > 0 ? chosen.map((key) => key.toUpperCase()) : held),
  keyGuide: (address) => ({
    asksEmail: true,
    productsLabel: 'Projects',
    ...(isCloudAddress(address)
      ? {
          url: 'https://id.atlassian.com/manage-profile/security/api-tokens',
          text: "A token has its account's rights. Syncing needs Browse projects; sending also Assign, Edit, Transition, Resolve and Link issues, and Add comments.",
        }
      : {
          url: pageOf(address, 'secure/ViewProfile.jspa'),
          text: "In your profile, make a personal access token; on Jira Cloud, an API token at id.atlassian.com. It has your account's rights: syncing needs Browse projects; sending also Assign, Edit, Transition, Resolve and Link issues, and Add comments.",
        }),
  }),
  async connect(credentials, network, facts) {
    const client = await JiraClient.connect(credentials, network);
    return {
      address: client.address,
      account: client.account,
      serverTime: client.server.time,
      products: () => products(client),
      pages: (scope, position) => pages(client, scope, position),
      lastChanges: (ids) => lastChanges(client, ids),
      fetch: (id) => read(client, id),
      async apply(id, decision, comment) {
        await new IssueUpdate(client, facts, id, links.bug(client.address, id)).apply(decision, comment);
        return {};
      },
    };
  },
};
