import { z } from 'zod';
import type { Attachment, Change, Comment } from '../../../shared/records';
import { readTime } from '../dates';
import type { JsonDialect } from '../json-entries';
import { recordOf, type Sink } from '../reader';
import { optionalText as text, validated } from '../validation';

const id = z.union([z.number(), z.string().min(1)]);
const flag = z.union([z.boolean(), z.number()]).nullish();
const person = z.object({ real_name: text, can_login: flag, active: flag }).nullish();

/** Red Hat gives a component and a version as a list. */
export const firstOfList = z.union([z.string(), z.array(z.string()).transform(([first = '']) => first)]).nullish();

const commentSchema = z.object({
  count: z.number().nullish(),
  creator: text,
  author: text,
  creation_time: text,
  time: text,
  text,
  is_private: flag,
});

const attachmentSchema = z.object({
  file_name: text,
  creator: text,
  creation_time: text,
  is_patch: flag,
  is_obsolete: flag,
  is_private: flag,
});

const historySchema = z.object({
  when: z.string(),
  who: text,
  changes: z.array(z.object({ field_name: z.string(), removed: text, added: text })),
});

const bugSchema = z.object({
  id: id.optional(),
  summary: text,
  description: text,
  product: text,
  component: firstOfList,
  status: text,
  is_open: flag,
  resolution: text,
  type: text,
  assigned_to: text,
  assigned_to_detail: person,
  creator: text,
  creator_detail: person,
  severity: text,
  priority: text,
  target_milestone: text,
  keywords: z.array(z.string()).nullish(),
  dupe_of: id.nullish(),
  creation_time: text,
  last_change_time: text,
  cf_last_resolved: text,
  cf_last_closed: text,
  groups: z.array(z.unknown()).nullish(),
  cc: z.array(z.string()).nullish(),
  attachments: z.array(attachmentSchema).nullish(),
  comments: z.array(commentSchema).nullish(),
  history: z.array(historySchema).nullish(),
});

function readComment(comment: z.infer<typeof commentSchema>, sink: Sink): Comment {
  return {
    author: comment.creator ?? comment.author ?? null,
    at: readTime(comment.creation_time ?? comment.time, sink),
    text: comment.text ?? '',
    isPrivate: Boolean(comment.is_private),
  };
}

function readChanges({ when, who, changes }: z.infer<typeof historySchema>, sink: Sink): Change[] {
  const at = readTime(when, sink) ?? 0;
  return changes.map(({ field_name, removed, added }) => ({
    at,
    author: who ?? null,
    field: field_name,
    removed: removed ?? '',
    added: added ?? '',
  }));
}

function readAttachment(attachment: z.infer<typeof attachmentSchema>, sink: Sink): Attachment[] {
  const { file_name: name, creator: author = null, creation_time, is_patch, is_obsolete, is_private } = attachment;
  if (!name || is_obsolete || is_private) return [];
  return [{ name, isPatch: Boolean(is_patch), author, at: readTime(creation_time, sink) }];
}

function readPerson(login: string | null | undefined, detail: z.infer<typeof person>, sink: Sink): string | null {
  const isActive = detail?.can_login ?? detail?.active ?? null;
  const facts = isActive === null ? undefined : { isDeactivated: !isActive };
  return login ? sink.person(login, detail?.real_name, facts) : (login ?? null);
}

/** A bug, or the comments or history of one. A comments reply gives the id as the entry's `key`. */
function isBugzillaRest(value: Record<string, unknown>, key: string | undefined): boolean {
  if (key !== undefined) return 'comments' in value;
  return 'id' in value && ('summary' in value || Array.isArray(value.history) || Array.isArray(value.comments));
}

export function readBugzillaRest(value: unknown, key: string | undefined, sink: Sink): void {
  const bug = validated(bugSchema, value, Object(value).id ?? key, 'Bugzilla');
  // A reply of comments or history has no such key; a bug whose summary is null is still a bug.
  const summary = bug.summary === null ? '' : bug.summary;
  const comments = bug.comments?.map((comment) => readComment(comment, sink));
  const description = (bug.comments?.[0]?.count ?? 0) === 0 ? comments?.shift() : undefined;
  if (bug.status && typeof bug.is_open === 'boolean') sink.term('status', bug.status, bug.is_open ? 'open' : 'closed');
  sink.tracker('bugzilla');
  sink.record(
    recordOf({
      id: String(bug.id ?? key),
      summary,
      description: description?.text ?? bug.description,
      product: bug.product,
      component: bug.component,
      status: bug.status,
      resolution: bug.resolution,
      assignee: readPerson(bug.assigned_to, bug.assigned_to_detail, sink),
      reporter: readPerson(bug.creator, bug.creator_detail, sink),
      severity: bug.severity,
      priority: bug.priority,
      milestone: bug.target_milestone,
      labels: bug.keywords?.join(', '),
      duplicateOf: bug.dupe_of?.toString(),
      createdAt: readTime(bug.creation_time, sink),
      changedAt: readTime(bug.last_change_time, sink),
      resolvedAt: readTime(bug.cf_last_resolved ?? bug.cf_last_closed, sink),
      isRestricted: description?.isPrivate || (bug.groups ? bug.groups.length > 0 : null),
      type: bug.type,
      cc: bug.cc,
      attachments: bug.attachments?.flatMap((each) => readAttachment(each, sink)),
      comments,
      changes: bug.history?.flatMap((event) => readChanges(event, sink)),
    }),
  );
}

export const bugzillaJson: JsonDialect = {
  listKey: 'bugs',
  read(entry, sink, key) {
    const isOurs = isBugzillaRest(entry, key);
    if (isOurs) readBugzillaRest(entry, key, sink);
    return isOurs;
  },
  pagingOf: ({ total_matches: total }) => (typeof total === 'number' ? { total } : {}),
  complaintIn: ({ error, message }) => error && message,
};

/** The fields to ask a server for. Comments, history and attachments have calls of their own. */
export const BUG_FIELDS = Object.keys(bugSchema.shape).filter(
  (field) => !['comments', 'history', 'description', 'attachments'].includes(field),
);
