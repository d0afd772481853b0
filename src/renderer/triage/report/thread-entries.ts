import { groupBy } from '../../../shared/collections';
import type { Change, Comment } from '../../../shared/records';
import type { BugDetail } from '../../../shared/views';

/** A comment, or all that one person changed at one time. */
export type Entry = { key: string; at: number | null; author: string | null } & (
  | { comment: Comment }
  | { changes: Change[] }
);

/** Bookkeeping, which says nothing of the bug. */
const UNSHOWN_FIELDS = /^(cc|is_confirmed|everconfirmed|cf_last_\w+|comment_tag)$/;

export function entriesOf({ comments, changes }: BugDetail): Entry[] {
  const edits = groupBy(
    changes.filter(({ field }) => !UNSHOWN_FIELDS.test(field)),
    ({ at, author }) => `${at} ${author}`,
  );
  let lastDate = 0;
  const dated = comments.map((comment, n): [number, Entry] => {
    // One with no date stays behind the one before it.
    lastDate = comment.at ?? lastDate;
    return [lastDate, { key: String(n), at: comment.at, author: comment.author, comment }];
  });
  for (const [key, made] of edits)
    dated.push([made[0].at, { key, at: made[0].at, author: made[0].author, changes: made }]);
  return dated.sort(([a], [b]) => a - b).map(([, entry]) => entry);
}

/** What has happened since the last meeting, to a bug that was there for it. */
export function newEntries(bug: BugDetail): Entry[] {
  const { newSince, createdAt } = bug;
  if (newSince === null || (createdAt ?? 0) > newSince) return [];
  return entriesOf(bug).filter(({ at }) => (at ?? 0) > newSince);
}

const FIELD_NAMES: Record<string, string> = {
  assigned_to: 'assignee',
  dupe_of: 'original',
  keywords: 'labels',
  target_milestone: 'milestone',
  'flagtypes.name': 'flags',
};

export function describeChange({ field, removed, added }: Change, nameOf: (login: string) => string): string {
  const name = FIELD_NAMES[field] ?? field.replace(/^cf_/, '').replace(/[_.]/g, ' ');
  const [before, after] = [removed, added].map((value) => (value && field === 'assigned_to' ? nameOf(value) : value));
  if (before && after) return `${name} ${before} → ${after}`;
  return after ? `${name} + ${after}` : `${name} − ${before}`;
}
