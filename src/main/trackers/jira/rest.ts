import { z } from 'zod';
import type { Change } from '../../../shared/records';
import { readTime } from '../dates';
import type { JsonDialect } from '../json-entries';
import { isPatchName, joinReplacements, recordOf, type Sink } from '../reader';
import { optionalText as text, validated } from '../validation';
import { isDuplicateLink, noteAddress, productOf, readState } from './terms';
import { textIn } from './text';

const id = z.union([z.string(), z.number().transform(String)]).nullish();
const anything = z.unknown().optional();
const named = z.object({ name: text });
const person = z
  .object({
    name: text,
    key: text,
    accountId: text,
    accountType: text,
    displayName: text,
    active: z.boolean().nullish(),
  })
  .nullish();
const edit = z.object({
  field: z.string(),
  fieldId: text,
  from: text,
  to: text,
  fromString: text,
  toString: z.unknown(),
});
const history = z.object({ author: person, created: z.string().or(z.number()), items: z.array(edit) });
const comment = z.object({ author: person, created: text, body: anything, visibility: anything, jsdPublic: anything });

const issueSchema = z.object({
  id,
  key: z.string().min(1),
  self: text,
  fields: z.object({
    summary: text,
    description: anything,
    issuetype: named.extend({ subtask: z.boolean().nullish(), hierarchyLevel: z.number().nullish() }).nullish(),
    status: named.extend({ statusCategory: z.object({ key: text }).nullish() }).nullish(),
    resolution: named.extend({ id }).nullish(),
    priority: named.nullish(),
    components: z.array(named).nullish(),
    fixVersions: z.array(named).nullish(),
    labels: z.array(z.string()).nullish(),
    assignee: person,
    reporter: person,
    created: text,
    updated: text,
    resolutiondate: text,
    security: anything,
    issuelinks: z.array(z.object({ type: named.nullish(), outwardIssue: z.object({ key: text }).nullish() })).nullish(),
    attachment: z.array(z.object({ filename: z.string(), author: person, created: text })).nullish(),
    watches: z.object({ watchers: z.array(person).optional() }).nullish(),
    comment: z.object({ comments: z.array(comment) }).nullish(),
  }),
  changelog: z.object({ histories: z.array(history) }).nullish(),
});

/** The fields to ask a server for. */
export const ISSUE_FIELDS = Object.keys(issueSchema.shape.fields.shape);

/** By a field's id, and by the name that Data Center's history gives it. */
const CHANGED_FIELDS = new Map(
  Object.entries({
    assigned_to: ['assignee'],
    status: ['status'],
    resolution: ['resolution'],
    component: ['components', 'Component'],
    priority: ['priority'],
    target_milestone: ['fixVersions', 'Fix Version'],
    keywords: ['labels'],
    summary: ['summary'],
    product: ['Key'],
  }).flatMap(([field, names]) => names.map((name) => [name, field])),
);

function readPerson(account: z.infer<typeof person>, sink: Sink): string | undefined {
  if (account === undefined) return undefined;
  const login = account?.name ?? account?.accountId ?? account?.displayName;
  if (!account || !login) return '';
  return sink.person(login, account.displayName, {
    stableId: account.accountId ?? account.key ?? undefined,
    kind: account.accountType === 'app' ? 'bot' : undefined,
    isDeactivated: typeof account.active === 'boolean' ? !account.active : undefined,
  });
}

function valuesOf(field: string, item: z.infer<typeof edit>): string[] {
  const shown = [item.fromString ?? '', typeof item.toString === 'string' ? item.toString : ''];
  if (field === 'assigned_to') return [item.from ?? '', item.to ?? ''];
  if (field === 'product') return shown.map(productOf);
  if (field !== 'keywords') return shown;
  // Jira gives all the labels before and after.
  const lists = shown.map((labels) => labels.split(' ').filter(Boolean));
  return lists.map((labels, n) => labels.filter((label) => !lists[1 - n].includes(label)).join(', '));
}

function readChanges({ author, created, items }: z.infer<typeof history>, sink: Sink): Change[] {
  // An epoch number may count seconds or milliseconds.
  const at = typeof created === 'number' ? created * (created < 1e11 ? 1000 : 1) : (readTime(created, sink) ?? 0);
  return items.flatMap((item) => {
    const field = CHANGED_FIELDS.get(item.fieldId ?? '') ?? CHANGED_FIELDS.get(item.field);
    if (!field) return [];
    const [removed, added] = valuesOf(field, item);
    return { at, author: readPerson(author, sink) || null, field, removed, added };
  });
}

export function readJiraRest(value: Record<string, unknown>, sink: Sink): void {
  const { id: stableId, key, self, fields, changelog } = validated(issueSchema, value, value.key, 'Jira');
  const { status, resolution, issuetype: type } = fields;
  noteAddress(self, sink);
  const level = type?.subtask ? -1 : (type?.hierarchyLevel ?? null);
  if (type?.name && level !== null) sink.term('type', type.name, level === 0 ? 'work' : 'plan');
  const state = {
    status: status?.name,
    category: status?.statusCategory?.key,
    resolution: resolution === null ? null : resolution?.name,
    resolutionId: resolution?.id,
  };
  sink.record(
    recordOf({
      id: key,
      stableId,
      summary: fields.summary === null ? '' : fields.summary,
      description: fields.description === undefined ? undefined : textIn(fields.description),
      product: productOf(key),
      component: fields.components && (fields.components[0]?.name ?? ''),
      ...readState(state, sink),
      type: type?.name,
      assignee: readPerson(fields.assignee, sink),
      reporter: readPerson(fields.reporter, sink),
      priority: fields.priority?.name,
      milestone: fields.fixVersions && (fields.fixVersions[0]?.name ?? ''),
      labels: fields.labels?.join(', '),
      duplicateOf: fields.issuelinks?.find((link) => link.outwardIssue && isDuplicateLink(link.type?.name))
        ?.outwardIssue?.key,
      createdAt: readTime(fields.created, sink),
      changedAt: readTime(fields.updated, sink),
      resolvedAt: readTime(fields.resolutiondate, sink),
      isRestricted: fields.security === undefined ? undefined : fields.security !== null,
      cc: fields.watches?.watchers?.flatMap((each) => readPerson(each, sink) || []),
      attachments: fields.attachment?.map(({ filename: name, author, created }) => ({
        name,
        isPatch: isPatchName(name),
        author: readPerson(author, sink) || null,
        at: readTime(created, sink),
      })),
      comments: fields.comment?.comments.map(({ author, created, body, visibility, jsdPublic }) => ({
        author: readPerson(author, sink) || null,
        at: readTime(created, sink),
        text: textIn(body),
        isPrivate: Boolean(visibility) || jsdPublic === false,
      })),
      changes: changelog?.histories
        .flatMap((each) => joinReplacements(readChanges(each, sink)))
        .sort((a, b) => a.at - b.at),
    }),
  );
}

export const jiraJson: JsonDialect = {
  listKey: 'issues',
  read(entry, sink) {
    const isOurs = 'key' in entry && 'fields' in entry;
    if (isOurs) readJiraRest(entry, sink);
    return isOurs;
  },
  pagingOf({ issues, total, nextPageToken, isLast }) {
    if (!Array.isArray(issues)) return {};
    return typeof total === 'number' ? { total } : { hasMore: Boolean(nextPageToken) || isLast === false };
  },
  complaintIn: ({ errorMessages }) => errorMessages,
};
