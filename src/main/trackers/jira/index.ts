import { pageOf, type Tracker } from '../tracker';
import { jiraCsv } from './csv';
import { jiraJson } from './rest';

const search = (address: string, jql: string): string => pageOf(address, 'issues/', { jql });

export const jira: Tracker = {
  kind: 'jira',
  formats: {
    json: jiraJson,
    xml: { roots: ['rss'], load: async (sink) => (await import('./xml')).jiraXml(sink) },
    csv: jiraCsv,
  },
  siteOf: (address) => new URL(address).host,
  advice: {
    descriptions: 'in Jira, export XML, or CSV with all fields',
    dates: 'export XML, or CSV with all fields',
    assignees: 'export XML, or CSV with all fields',
    rest: 'export the rest in date ranges, and import all the files together',
  },
  links: {
    bug: (address, id) => pageOf(address, `browse/${encodeURIComponent(id)}`),
    several: (address, ids) => search(address, `key in (${ids.join(', ')})`),
    bugsPerLink: 200,
    changedSince: (address, day, products) =>
      search(
        address,
        [
          ...products.slice(0, 1).map(() => `project in (${products.map((key) => JSON.stringify(key)).join(', ')})`),
          `updated >= "${day}"`,
        ].join(' AND '),
      ),
  },
  cannotTake: ['severity'],
  usesLabels: false,
  closingResolutions: (seen) => (seen.length > 0 ? seen : ["Won't Do", 'Cannot Reproduce', 'Done']),
};
