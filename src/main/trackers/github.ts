import { z } from 'zod';
import { readTime } from './dates';
import { recordOf, type Sink } from './reader';
import { optionalText as text, validated } from './validation';

const person = z.object({ login: text, name: text }).nullish();

/** The REST interface's names, and beside them those of `gh issue list --json`. */
const issueSchema = z.object({
  number: z.union([z.number(), z.string()]),
  title: z.string(),
  body: text,
  state: text,
  state_reason: text,
  stateReason: text,
  user: person,
  author: person,
  assignee: person,
  assignees: z.array(person).nullish(),
  labels: z.array(z.union([z.string(), z.object({ name: z.string() }).transform(({ name }) => name)])).nullish(),
  milestone: z.object({ title: text }).nullish(),
  comments: z.union([z.number(), z.array(z.object({ author: person, body: text, createdAt: text }))]).nullish(),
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

const UNFIXED_REASONS = new Map([
  ['NOT_PLANNED', 'WONTFIX'],
  ['DUPLICATE', 'DUPLICATE'],
]);

export function isGitHub(value: Record<string, unknown>): boolean {
  return 'number' in value && 'title' in value;
}

export function readGitHub(value: Record<string, unknown>, sink: Sink): void {
  const issue = validated(issueSchema, value, value.number, 'GitHub');
  const [, repository, kind] =
    /^(https:\/\/[^/]+\/[^/]+\/[^/]+\/)(issues|pull)\/\d+$/.exec(issue.html_url ?? issue.url ?? '') ?? [];
  // Old dumps give every issue a pull request made of nulls.
  if (kind === 'pull' || Object.values(issue.pull_request ?? {}).some(Boolean)) {
    sink.skip('it is a pull request');
    return;
  }
  if (repository) sink.trackerUrl(repository);
  const loginOf = (account: z.infer<typeof person>): string | undefined =>
    account?.login ? sink.person(account.login, account.name) : undefined;
  const reason = (issue.state_reason ?? issue.stateReason ?? '').toUpperCase();
  const closedAs = UNFIXED_REASONS.get(reason) ?? 'FIXED';
  const knowsAssignee = issue.assignee !== undefined || issue.assignees !== undefined;
  sink.record(
    recordOf({
      id: String(issue.number),
      summary: issue.title,
      description: issue.body === null ? '' : issue.body,
      status: issue.state,
      resolution: issue.state && (/^closed$/i.test(issue.state) ? closedAs : ''),
      assignee: loginOf(issue.assignee ?? issue.assignees?.[0]) ?? (knowsAssignee ? '' : undefined),
      reporter: loginOf(issue.user ?? issue.author),
      milestone: issue.milestone?.title,
      labels: issue.labels?.join(', '),
      createdAt: readTime(issue.created_at ?? issue.createdAt, sink),
      changedAt: readTime(issue.updated_at ?? issue.updatedAt, sink),
      resolvedAt: readTime(issue.closed_at ?? issue.closedAt, sink),
      comments: (Array.isArray(issue.comments) ? issue.comments : []).map(({ author, body, createdAt }) => ({
        author: loginOf(author) ?? null,
        at: readTime(createdAt, sink),
        text: body ?? '',
        isPrivate: false,
      })),
    }),
  );
}
