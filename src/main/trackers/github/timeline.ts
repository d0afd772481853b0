import { z } from 'zod';
import type { Change, Comment } from '../../../shared/records';
import { readTime } from '../dates';
import type { Sink } from '../reader';
import { optionalText as text } from '../validation';
import { account, closeReason, label, readAccount } from './shapes';

export const commentSchema = z.object({
  author: account,
  user: account,
  body: text,
  createdAt: text,
  created_at: text,
});

const commitAuthor = z.object({ user: account }).nullish();

/** A pull request, or a commit, whose author may have an account. One query cannot call both kinds of author `author`. */
export const fixSchema = z
  .object({
    state: text,
    merged: z.boolean().nullish(),
    author: z.preprocess((author) => Object(author).user ?? author, account).optional(),
    commitAuthor,
  })
  .transform(({ commitAuthor: committer, author, ...fix }) => ({ ...fix, author: author ?? committer?.user }));

export const duplicateSchema = z.object({ number: z.number().nullish(), url: text }).nullish();

export const eventSchema = commentSchema.extend({
  __typename: text,
  actor: account,
  assignee: account,
  label: label.nullish(),
  stateReason: text,
  closer: fixSchema.nullish(),
  duplicateOf: duplicateSchema,
  previousTitle: text,
  currentTitle: text,
  milestoneTitle: text,
});

export type TimelineEvent = z.infer<typeof eventSchema>;

export function readComment(comment: z.infer<typeof commentSchema>, sink: Sink): Comment {
  return {
    author: readAccount(comment.author ?? comment.user, sink) ?? null,
    at: readTime(comment.createdAt ?? comment.created_at, sink),
    text: comment.body ?? '',
    isPrivate: false,
  };
}

export const isClosing = (event: TimelineEvent): boolean =>
  event.__typename === 'ClosedEvent' || event.closer !== undefined;

/** The events as edits of fields. Of several assignees, the one who has been there longest is the holder. */
export function readChanges(events: TimelineEvent[], sink: Sink): Change[] {
  let holders: string[] = [];
  let resolution = '';

  function editsOf(event: TimelineEvent): [field: string, removed: string, added: string][] {
    const [holder = '', before] = [holders[0], resolution];
    const assignee = readAccount(event.assignee, sink) ?? 'ghost';
    switch (isClosing(event) ? 'ClosedEvent' : event.__typename) {
      case 'ClosedEvent':
        resolution = closeReason(event.stateReason);
        return [
          ['status', before ? 'closed' : 'open', 'closed'],
          ['resolution', before, resolution],
        ];
      case 'ReopenedEvent':
        resolution = '';
        return [
          ['status', 'closed', 'open'],
          ['resolution', before, ''],
        ];
      case 'AssignedEvent':
        holders = [...holders, assignee];
        return [['assigned_to', holder, holders[0]]];
      case 'UnassignedEvent':
        holders = holders.filter((login) => login !== assignee);
        return [['assigned_to', holder || assignee, holders[0] ?? '']];
      case 'LabeledEvent':
        return [['keywords', '', event.label ?? '']];
      case 'UnlabeledEvent':
        return [['keywords', event.label ?? '', '']];
      case 'MilestonedEvent':
        return [['target_milestone', '', event.milestoneTitle ?? '']];
      case 'DemilestonedEvent':
        return [['target_milestone', event.milestoneTitle ?? '', '']];
      case 'RenamedTitleEvent':
        return [['summary', event.previousTitle ?? '', event.currentTitle ?? '']];
      default:
        return [];
    }
  }

  return events.flatMap((event) => {
    const [at, author] = [readTime(event.createdAt, sink), readAccount(event.actor, sink) ?? null];
    return editsOf(event).flatMap(([field, removed, added]) =>
      at === null || removed === added ? [] : { at, author, field, removed, added },
    );
  });
}
