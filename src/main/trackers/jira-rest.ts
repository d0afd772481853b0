import { z } from 'zod';
import type { Change } from '../../shared/records';
import { readTime } from './dates';
import { jiraResolution, noteJiraAddress } from './jira';
import { BadExport, LIMITS, recordOf, type Sink, TOO_DEEP } from './reader';
import { optionalText as text, validated } from './validation';

const named = z.object({ name: text });
const person = z.object({ name: text, accountId: text, displayName: text }).nullish();
const edit = z.object({ field: z.string(), from: text, to: text, fromString: text, toString: z.unknown() });
const history = z.object({ author: person, created: z.string(), items: z.array(edit) });

const issueSchema = z.object({
  key: z.string().min(1),
  self: text,
  fields: z.object({
    summary: text,
    description: z.unknown().optional(),
    status: named.extend({ statusCategory: z.object({ key: text }).nullish() }).nullish(),
    resolution: named.nullish(),
    priority: named.nullish(),
    components: z.array(named).nullish(),
    fixVersions: z.array(named).nullish(),
    labels: z.array(z.string()).nullish(),
    assignee: person,
    reporter: person,
    created: text,
    updated: text,
    resolutiondate: text,
    security: z.unknown().optional(),
    comment: z
      .object({
        comments: z.array(
          z.object({ author: person, created: text, body: z.unknown().optional(), visibility: z.unknown().optional() }),
        ),
      })
      .nullish(),
  }),
  changelog: z.object({ histories: z.array(history) }).nullish(),
});

const FIELD_NAMES = new Map([
  ['assignee', 'assigned_to'],
  ['Component', 'component'],
]);
const INLINE_NODES = ['text', 'mention', 'emoji', 'inlineCard', 'status', 'date'];

/** Version 2 gives text, and version 3 a tree of nodes. */
function textIn(body: unknown, depth = 0): string {
  if (depth > LIMITS.nesting) throw new BadExport(TOO_DEEP);
  if (typeof body === 'string' || !body) return String(body ?? '');
  const { type, text: own, attrs, content } = Object(body);
  const inner = Array.isArray(content)
    ? content.map((node) => textIn(node, depth + 1)).join('')
    : String(own ?? attrs?.text ?? attrs?.url ?? '');
  if (depth === 0) return inner.trimEnd();
  return INLINE_NODES.includes(type) || inner.endsWith('\n') ? inner : `${inner}\n`;
}

function readPerson(account: z.infer<typeof person>, sink: Sink): string | undefined {
  if (account === undefined) return undefined;
  const login = account?.name ?? account?.accountId ?? account?.displayName;
  return login ? sink.person(login, account?.displayName) : '';
}

function readChanges({ author, created, items }: z.infer<typeof history>, sink: Sink): Change[] {
  return items.map((item) => {
    const shownAfter = typeof item.toString === 'string' ? item.toString : '';
    const [removed, added] = item.field === 'assignee' ? [item.from, item.to] : [item.fromString, shownAfter];
    return {
      at: readTime(created, sink) ?? 0,
      author: readPerson(author, sink) || null,
      field: FIELD_NAMES.get(item.field) ?? item.field,
      removed: removed ?? '',
      added: added ?? '',
    };
  });
}

export function isJiraRest(value: Record<string, unknown>): boolean {
  return 'key' in value && 'fields' in value;
}

export function readJiraRest(value: Record<string, unknown>, sink: Sink): void {
  const { key, self, fields, changelog } = validated(issueSchema, value, value.key, 'Jira');
  noteJiraAddress(self, sink);
  sink.record(
    recordOf({
      id: key,
      summary: fields.summary,
      description: fields.description === undefined ? undefined : textIn(fields.description),
      product: key.split('-')[0],
      component: fields.components?.[0]?.name,
      status: fields.status?.name,
      resolution: jiraResolution(
        fields.resolution === null ? null : fields.resolution?.name,
        fields.status?.statusCategory?.key,
      ),
      assignee: readPerson(fields.assignee, sink),
      reporter: readPerson(fields.reporter, sink),
      priority: fields.priority?.name,
      milestone: fields.fixVersions?.[0]?.name,
      labels: fields.labels?.join(', '),
      createdAt: readTime(fields.created, sink),
      changedAt: readTime(fields.updated, sink),
      resolvedAt: readTime(fields.resolutiondate, sink),
      isRestricted: fields.security === undefined ? undefined : fields.security !== null,
      comments: fields.comment?.comments.map(({ author, created, body, visibility }) => ({
        author: readPerson(author, sink) || null,
        at: readTime(created, sink),
        text: textIn(body),
        isPrivate: Boolean(visibility),
      })),
      changes: changelog?.histories.flatMap((each) => readChanges(each, sink)).sort((a, b) => a.at - b.at),
    }),
  );
}
