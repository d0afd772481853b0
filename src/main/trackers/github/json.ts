import type { JsonDialect } from '../json-entries';
import { recordOf, type Sink } from '../reader';
import { validated } from '../validation';
import { readIssue } from './issue';
import { parseItemUrl } from './shapes';
import { commentSchema, readComment } from './timeline';

/** What a migration archive holds beside its issues and their comments. */
const OTHER_ENTRIES =
  /^(user|bot|organization|repository|milestone|release|team|project|attachment|issue_\w+|pull_request\w*|commit_comment)$/;

/** A comment in a list of a repository's comments, which names its issue by address. */
function readLoneComment(entry: Record<string, unknown>, sink: Sink): boolean {
  const page = parseItemUrl(String(entry.html_url ?? entry.issue_url ?? entry.issue));
  if (!page || !('body' in entry)) return false;
  if (page.isPull) sink.skip('it is a comment on a pull request');
  else {
    const comment = readComment(validated(commentSchema, entry, page.number, 'GitHub'), sink);
    sink.tracker('github', page.repository);
    sink.record(recordOf({ id: page.number, comments: [comment] }));
  }
  return true;
}

export const gitHubJson: JsonDialect = {
  listKey: 'items',
  wrapperKeys: ['data', 'organization', 'repository', 'search', 'issue', 'nodes', 'edges', 'node'],
  read(entry, sink) {
    if ('title' in entry && ('number' in entry || parseItemUrl(String(entry.url)))) readIssue(entry, sink);
    else if (!('url' in entry || 'issue_url' in entry)) return false;
    else if (readLoneComment(entry, sink)) return true;
    else if (OTHER_ENTRIES.test(String(entry.type))) sink.skip('it is not an issue');
    else return false;
    return true;
  },
  pagingOf({ total_count: total, incomplete_results: isCut, pageInfo }) {
    if (typeof total === 'number') return { total, ...(isCut === true && { hasMore: true }) };
    return pageInfo ? { hasMore: Object(pageInfo).hasNextPage } : {};
  },
  complaintIn: ({ documentation_url: link, message, errors }) => (link && message) || Object(errors)[0]?.message,
};
