import { z } from 'zod';
import { readTime } from '../dates';
import { joinReplacements, recordOf, type Sink } from '../reader';
import { optionalText as text, validated } from '../validation';
import { account, closeReason, isBot, label, listOf, parseItemUrl, readAccount } from './shapes';
import {
  commentSchema,
  duplicateSchema,
  eventSchema,
  fixSchema,
  isClosing,
  readChanges,
  readComment,
} from './timeline';

/** A migration archive has a word or an address in place of these. */
const named = z.object({ name: text, title: text }).nullish().catch(undefined);

/** The REST interface's names, and beside them GraphQL's, which `gh` shares. */
const issueSchema = z.object({
  __typename: text,
  number: z.union([z.int(), z.string().regex(/^\d+$/)]).optional(),
  title: z.string(),
  body: text,
  state: text,
  state_reason: text,
  stateReason: text,
  type: named,
  issueType: named,
  user: account,
  author: account,
  assignee: account,
  assignees: listOf(account),
  labels: listOf(label),
  milestone: named,
  comments: listOf(commentSchema),
  timelineItems: listOf(eventSchema),
  closedByPullRequestsReferences: listOf(fixSchema),
  duplicateOf: duplicateSchema,
  created_at: text,
  createdAt: text,
  updated_at: text,
  updatedAt: text,
  closed_at: text,
  closedAt: text,
  html_url: text,
  url: text,
  pull_request: z.record(z.string(), z.unknown()).nullish(),
});

type Issue = z.infer<typeof issueSchema>;

/** Whoever wrote what closed the issue last, or else the linked pull requests that were merged. */
function fixersIn({ timelineItems, closedByPullRequestsReferences: linked }: Issue, sink: Sink): string[] | undefined {
  const closer = timelineItems?.findLast(isClosing)?.closer;
  const isMerged = ({ merged, state }: z.infer<typeof fixSchema>): boolean =>
    merged ?? /^merged$/i.test(state ?? 'merged');
  const fixes = closer?.author && isMerged(closer) ? [closer] : (linked?.filter(isMerged) ?? []);
  const authors = fixes.flatMap(({ author }) => readAccount(author, sink) ?? []);
  // `gh` lists the pull requests without their authors, which is no news.
  return authors.length > 0 || (timelineItems && linked) ? authors : undefined;
}

function originalOf(issue: Issue, repository: string | undefined): string | undefined {
  const original = issue.duplicateOf ?? issue.timelineItems?.findLast(isClosing)?.duplicateOf;
  const page = parseItemUrl(original?.url);
  // An issue of another repository has a number that means another bug here.
  return page && page.repository !== repository ? (original?.url ?? undefined) : original?.number?.toString();
}

export function readIssue(value: Record<string, unknown>, sink: Sink): void {
  const issue = validated(issueSchema, value, value.number ?? value.url, 'GitHub');
  const page = parseItemUrl(issue.html_url ?? issue.url);
  // Old dumps give every issue a pull request made of nulls.
  if (page?.isPull || issue.__typename === 'PullRequest' || Object.values(issue.pull_request ?? {}).some(Boolean)) {
    sink.skip('it is a pull request');
    return;
  }
  sink.tracker('github', page?.repository);
  const closedAt = issue.closed_at === undefined ? issue.closedAt : issue.closed_at;
  const status = issue.state?.toLowerCase() ?? (closedAt === undefined ? undefined : closedAt ? 'closed' : 'open');
  const listed = issue.assignees?.length ? issue.assignees : issue.assignee ? [issue.assignee] : [];
  const [assignee = '', ...coAssignees] = listed
    .toSorted((a, b) => Number(isBot(a)) - Number(isBot(b)))
    .flatMap((each) => readAccount(each, sink) ?? []);
  const knowsAssignees = issue.assignee !== undefined || issue.assignees !== undefined;
  const events = issue.timelineItems ?? [];
  const comments = issue.comments ?? events.filter(({ body }) => typeof body === 'string');
  sink.record(
    recordOf({
      id: String(issue.number ?? page?.number),
      summary: issue.title,
      description: issue.body === null ? '' : issue.body,
      status,
      resolution: status && (status === 'closed' ? closeReason(issue.state_reason ?? issue.stateReason) : ''),
      type: (issue.issueType ?? issue.type)?.name,
      ...(knowsAssignees && { assignee, coAssignees }),
      reporter: readAccount(issue.user ?? issue.author, sink),
      fixedBy: status === 'open' ? [] : fixersIn(issue, sink),
      duplicateOf: status === 'closed' ? originalOf(issue, page?.repository) : undefined,
      milestone: issue.milestone === null ? '' : issue.milestone?.title,
      labels: issue.labels?.join(', '),
      createdAt: readTime(issue.created_at ?? issue.createdAt, sink),
      changedAt: readTime(issue.updated_at ?? issue.updatedAt, sink),
      resolvedAt: readTime(closedAt, sink),
      comments: comments.map((comment) => readComment(comment, sink)),
      changes: joinReplacements(readChanges(events, sink)),
    }),
  );
}
