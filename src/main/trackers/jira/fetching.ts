import { z } from 'zod';
import { getOrCreate } from '../../../shared/collections';
import { UserError } from '../../../shared/errors';
import { MINUTE } from '../../../shared/time';
import { BugGone, type Fetched, type Page, type Scope, unlessRefused } from '../tracker';
import { type JiraClient, JiraRefusal } from './client';
import { ISSUE_FIELDS, readJiraRest } from './rest';
import { inProjects, productOf } from './terms';

const PAGE = 100;
/** Jira gives longer pages if it is asked for few fields. */
const THIN_PAGE = 1000;
const HISTORY_FIELDS = [
  'assignee',
  'status',
  'resolution',
  'components',
  'priority',
  'fixVersions',
  'labels',
  'summary',
];

const list = z.array(z.unknown());
const commentsSchema = z.object({ comments: list, total: z.number().optional() });
const issueSchema = z.looseObject({
  id: z.coerce.string(),
  key: z.string(),
  fields: z.looseObject({
    created: z.string().optional(),
    updated: z.string().optional(),
    comment: commentsSchema.nullish(),
  }),
  changelog: z.object({ histories: list, total: z.number().optional() }).nullish(),
});
const resultsSchema = z.object({
  issues: z.array(issueSchema),
  total: z.number().optional(),
  nextPageToken: z.string().nullish(),
});
const historiesSchema = z.object({
  issueChangeLogs: z.array(z.object({ issueId: z.coerce.string(), changeHistories: list })).default([]),
  nextPageToken: z.string().nullish(),
});
const projectsSchema = z.array(z.object({ key: z.string() }));

type Issue = z.infer<typeof issueSchema>;

export const issuePath = (id: string): string => `issue/${encodeURIComponent(id)}`;

/** The start of the minute after the one in which an issue was filed. A bare number is in no time zone. */
const minuteAfter = ({ fields }: Issue): number => (Math.floor(Date.parse(fields.created ?? '') / MINUTE) + 1) * MINUTE;

/** The issues that meet the conditions and were filed before a time, a page at a time and the newest first. */
async function* search(
  client: JiraClient,
  conditions: string[],
  start: number | null,
  request: object,
): AsyncIterable<Issue[]> {
  const seen = new Set<string>();
  // A deletion shifts an offset, so each page is counted from the minute that the last one reached.
  for (let before = start, startAt = 0, nextPageToken: string | undefined; ; ) {
    const jql = `${[...conditions, ...(before ? [`created < ${before}`] : [])].join(' AND ')} ORDER BY created DESC, key DESC`;
    const reply = await (client.isCloud
      ? client.search(resultsSchema, 'search/jql', { ...request, jql, nextPageToken })
      : client.search(resultsSchema, 'search', { ...request, jql, startAt }));
    const issues = reply.issues.filter(({ id }) => !seen.has(id));
    for (const { id } of issues) seen.add(id);
    if (issues.length > 0) yield issues;
    const isLast = client.isCloud
      ? !reply.nextPageToken || reply.nextPageToken === nextPageToken
      : issues.length === 0 || startAt + reply.issues.length >= (reply.total ?? Number.POSITIVE_INFINITY);
    if (isLast) break;
    const reached = issues.length > 0 ? minuteAfter(issues[issues.length - 1]) : before;
    const inThatMinute = reply.issues.filter((issue) => minuteAfter(issue) === reached).length;
    [startAt, nextPageToken] =
      reached === before ? [startAt + inThatMinute, reply.nextPageToken ?? undefined] : [inThatMinute, undefined];
    before = reached;
  }
  await client.checkToken();
}

async function allComments(client: JiraClient, id: string): Promise<unknown[]> {
  const comments: unknown[] = [];
  for (;;) {
    const page = await client.get(commentsSchema, `${issuePath(id)}/comment`, {
      startAt: comments.length,
      maxResults: PAGE,
    });
    comments.push(...page.comments);
    if (page.comments.length === 0 || comments.length >= (page.total ?? 0)) return comments;
  }
}

async function cloudHistories(client: JiraClient, issues: Issue[]): Promise<Map<string, unknown[]>> {
  const histories = new Map<string, unknown[]>();
  const request = { issueIdsOrKeys: issues.map(({ id }) => id), fieldIds: HISTORY_FIELDS, maxResults: 10_000 };
  let nextPageToken: string | undefined;
  do {
    const reply = await client.search(historiesSchema, 'changelog/bulkfetch', { ...request, nextPageToken });
    for (const { issueId, changeHistories } of reply.issueChangeLogs)
      getOrCreate(histories, issueId, () => []).push(...changeHistories);
    nextPageToken = (reply.nextPageToken !== nextPageToken && reply.nextPageToken) || undefined;
  } while (nextPageToken);
  return histories;
}

/** Fetches the comments and the history that a search cut short. */
async function complete(client: JiraClient, issues: Issue[]): Promise<void> {
  const histories = client.isCloud ? await cloudHistories(client, issues) : null;
  for (const issue of issues) {
    const { id, changelog, fields } = issue;
    // An issue that was deleted a moment ago must not stop the pass.
    if (fields.comment && fields.comment.comments.length < (fields.comment.total ?? 0))
      fields.comment.comments = (await unlessRefused(allComments(client, id))) ?? fields.comment.comments;
    if (histories) issue.changelog = { histories: histories.get(id) ?? [] };
    else if (changelog && changelog.histories.length < (changelog.total ?? 0))
      issue.changelog = (await unlessRefused(fetchIssue(client, id, ['summary'], 'changelog')))?.changelog ?? changelog;
  }
}

export async function products(client: JiraClient): Promise<string[]> {
  if (!client.isCloud) return (await client.get(projectsSchema, 'project')).map(({ key }) => key);
  const keys: string[] = [];
  const schema = z.object({ values: projectsSchema, isLast: z.boolean().default(true) });
  for (;;) {
    const { values, isLast } = await client.get(schema, 'project/search', { startAt: keys.length, maxResults: PAGE });
    keys.push(...values.map(({ key }) => key));
    if (isLast || values.length === 0) return keys;
  }
}

export async function* pages(client: JiraClient, scope: Scope, position: string | null): AsyncIterable<Page> {
  // Cloud finds nothing in a project that it hides, and says no more.
  const visible = await products(client);
  const hidden = scope.products.find((key) => !visible.includes(key));
  if (hidden || visible.length === 0)
    throw new UserError(
      `Jira shows ${client.account ? 'this account' : 'a reader with no token'} no project ${hidden ?? 'at all'}; check its key and the token.`,
    );
  const conditions = [inProjects(scope.products.length > 0 ? scope.products : visible)];
  if (scope.since !== null) conditions.push(`updated >= ${Math.floor(scope.since)}`);
  const request = { fields: ISSUE_FIELDS, maxResults: PAGE, ...(!client.isCloud && { expand: ['changelog'] }) };
  for await (const issues of search(client, conditions, Number(position) || null, request)) {
    await complete(client, issues);
    yield {
      bugs: issues.length,
      position: String(minuteAfter(issues[issues.length - 1])),
      feed(sink) {
        for (const issue of issues) readJiraRest(issue, sink);
      },
    };
  }
}

export async function lastChanges(client: JiraClient, ids: string[]): Promise<Map<string, number>> {
  const times = new Map<string, number>();
  const wanted = new Set(ids.map(productOf));
  const keys = (await products(client)).filter((key) => wanted.has(key));
  const request = { fields: ['created', 'updated'], maxResults: THIN_PAGE };
  if (keys.length > 0)
    for await (const issues of search(client, [inProjects(keys), 'statusCategory != Done'], null, request))
      for (const { key, fields } of issues) times.set(key, Date.parse(fields.updated ?? ''));
  return times;
}

/** Reads the issue itself, which unlike a search does not lag. A moved one comes under its new key. */
export async function fetchIssue(client: JiraClient, id: string, fields: string[], expand?: string): Promise<Issue> {
  try {
    return await client.get(issueSchema, issuePath(id), { fields: fields.join(','), expand: expand ?? [] });
  } catch (error) {
    if (!(error instanceof JiraRefusal && [401, 403, 404].includes(error.status))) throw error;
    await client.checkToken();
    throw new BugGone(id, 'hidden or deleted');
  }
}

export async function read(client: JiraClient, id: string): Promise<Fetched> {
  const issue = await fetchIssue(client, id, ISSUE_FIELDS, client.isCloud ? undefined : 'changelog');
  await complete(client, [issue]);
  issue.fields.watches = await unlessRefused(client.request(`${issuePath(issue.key)}/watchers`, {}));
  return { id: issue.key, feed: (sink) => readJiraRest(issue, sink) };
}
