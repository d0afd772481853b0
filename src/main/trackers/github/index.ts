import { pageOf, type Tracker } from '../tracker';
import { gitHubJson } from './json';

const issuePage = (address: string, id: string): string => pageOf(address, `issues/${encodeURIComponent(id)}`);

export const github: Tracker = {
  kind: 'github',
  formats: { json: gitHubJson },
  // Every repository is a tracker of its own.
  siteOf: (address) => address.replace(/^\w+:\/\/|\/$/g, '').toLowerCase(),
  advice: {
    descriptions: 'ask gh for the body field too',
    dates: 'ask gh for the createdAt field too',
    assignees: 'ask gh for the assignees field too',
    rest: 'give gh --paginate, or a higher --limit',
  },
  links: {
    bug: issuePage,
    // No search lists issues by number.
    several: (address, [id]) => issuePage(address, id),
    bugsPerLink: 1,
    changedSince: (address, day) => pageOf(address, 'issues', { q: `is:issue updated:>=${day}` }),
  },
  cannotTake: ['cc', 'uncc', 'priority', 'severity', 'accept'],
  usesLabels: true,
  closingResolutions: () => ['not planned', 'completed'],
};
