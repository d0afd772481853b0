import { z } from 'zod';

const fieldsSchema = z.object({
  fields: z.array(z.object({ name: z.string(), args: z.array(z.object({ name: z.string() })) })),
});

export const openingSchema = z.object({
  viewer: z.object({ login: z.string() }),
  repository: z.object({ nameWithOwner: z.string(), url: z.string(), viewerPermission: z.string().nullish() }),
  issue: fieldsSchema,
  closing: fieldsSchema,
});

/** Who we are, what the repository is called today, and which of the newer fields this server has. */
export const OPENING = `query ($owner: String!, $name: String!) {
  viewer { login }
  repository(owner: $owner, name: $name) { nameWithOwner url viewerPermission }
  issue: __type(name: "Issue") { fields { name args { name } } }
  closing: __type(name: "ClosedEvent") { fields { name args { name } } }
}`;

export const OPEN_ISSUES = `query ($owner: String!, $name: String!, $after: String) {
  repository(owner: $owner, name: $name) {
    issues(first: 100, after: $after, states: OPEN) { nodes { number updatedAt } pageInfo { hasNextPage endCursor } }
  }
}`;

export const MILESTONES = `query ($owner: String!, $name: String!, $title: String!) {
  repository(owner: $owner, name: $name) { milestones(first: 100, query: $title) { nodes { number title } } }
}`;

export const LAST_COMMENT = `query ($owner: String!, $name: String!, $number: Int!) {
  repository(owner: $owner, name: $name) { issue(number: $number) { comments(last: 1) { nodes { body } } } }
}`;

const EVENT_TYPES = `[ISSUE_COMMENT, CLOSED_EVENT, REOPENED_EVENT, ASSIGNED_EVENT, UNASSIGNED_EVENT, LABELED_EVENT,
  UNLABELED_EVENT, MILESTONED_EVENT, DEMILESTONED_EVENT, RENAMED_TITLE_EVENT]`;
const ACCOUNT = '{ __typename ... on Actor { login } ... on User { name databaseId } }';

export interface Queries {
  /** A page of issues, the newest first. */
  issues: string;
  /** One issue, with the page of its timeline that follows `$events`. */
  issue: string;
  knowsDuplicates: boolean;
}

export function queriesFor({ issue, closing }: z.infer<typeof openingSchema>): Queries {
  const field = (type: typeof issue, name: string): (typeof issue.fields)[number] | undefined =>
    type.fields.find((each) => each.name === name);
  const ifHas = (type: typeof issue, name: string, selection = ''): string =>
    field(type, name) ? `${name}${selection}` : '';
  const event = (type: string, fields = ''): string => `... on ${type}Event { createdAt actor ${ACCOUNT} ${fields} }`;
  // Some servers call a duplicate "not planned" unless asked.
  const reasonArgs = field(issue, 'stateReason')?.args.some(({ name }) => name === 'enableDuplicate')
    ? '(enableDuplicate: true)'
    : '';
  const pull = `{ merged author ${ACCOUNT} }`;
  const closed = `${ifHas(closing, 'stateReason')}
    closer { __typename ... on PullRequest ${pull} ... on Commit { commitAuthor: author { user ${ACCOUNT} } } }
    ${ifHas(closing, 'duplicateOf', ' { ... on Issue { number url } ... on PullRequest { number url } }')}`;
  const fields = `{
    number url title body state createdAt updatedAt closedAt author ${ACCOUNT} milestone { title }
    assignees(first: 20) { nodes ${ACCOUNT} } labels(first: 100) { nodes { name } }
    ${ifHas(issue, 'stateReason', reasonArgs)} ${ifHas(issue, 'issueType', ' { name }')}
    ${ifHas(issue, 'closedByPullRequestsReferences', `(first: 10, includeClosedPrs: true) { nodes ${pull} }`)}
    timelineItems(first: 100, after: $events, itemTypes: ${EVENT_TYPES}) {
      pageInfo { hasNextPage endCursor }
      nodes {
        __typename ... on IssueComment { createdAt body author ${ACCOUNT} }
        ${event('Closed', closed)} ${event('Reopened')} ${event('RenamedTitle', 'previousTitle currentTitle')}
        ${event('Assigned', `assignee ${ACCOUNT}`)} ${event('Unassigned', `assignee ${ACCOUNT}`)}
        ${event('Labeled', 'label { name }')} ${event('Unlabeled', 'label { name }')}
        ${event('Milestoned', 'milestoneTitle')} ${event('Demilestoned', 'milestoneTitle')}
      }
    }
  }`;
  return {
    issues: `query ($owner: String!, $name: String!, $size: Int!, $after: String, $since: DateTime, $events: String) {
      repository(owner: $owner, name: $name) {
        issues(first: $size, after: $after, filterBy: { since: $since }, orderBy: { field: CREATED_AT, direction: DESC }) {
          pageInfo { hasNextPage endCursor } nodes ${fields}
        }
      }
    }`,
    issue: `query ($owner: String!, $name: String!, $number: Int!, $events: String) {
      repository(owner: $owner, name: $name) { issue(number: $number) ${fields} }
    }`,
    knowsDuplicates: field(closing, 'duplicateOf') !== undefined,
  };
}
