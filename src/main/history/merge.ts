import { getOrCreate } from '../../shared/collections';
import type { BugFields, BugRecord, Change, Comment } from '../../shared/records';
import { DAY, MINUTE } from '../../shared/time';

function longer(a: string | null, b: string | null): string | null {
  return b !== null && (a === null || b.length > a.length) ? b : a;
}

/** A logged-out export cuts a login short at the @; the whole one is the richer spelling. */
function fullerLogin(preferred: string | null, other: string | null): string | null {
  if (preferred === null) return other;
  return preferred !== '' && other?.startsWith(`${preferred}@`) ? other : preferred;
}

/** Adds the incoming events that match no stored one. Repeats within one list are kept. */
function union<Event extends { at: number | null }>(
  stored: Event[],
  incoming: Event[],
  identity: (event: Event) => string,
  combine: (stored: Event, incoming: Event) => Event,
): Event[] {
  const unmatched = new Map<string, number[]>();
  for (const [n, event] of stored.entries()) getOrCreate(unmatched, identity(event), () => []).push(n);
  const events = [...stored];
  for (const event of incoming) {
    const n = unmatched.get(identity(event))?.shift();
    if (n === undefined) events.push(event);
    else events[n] = combine(stored[n], event);
  }
  return events.length > stored.length ? events.sort((a, b) => (a.at ?? 0) - (b.at ?? 0)) : events;
}

// Old exports drop the seconds and some shorten the text, so a comment is known by its minute and opening.
const commentIdentity = ({ at, text }: Comment): string =>
  `${Math.floor((at ?? 0) / MINUTE)} ${text.trim().slice(0, 24)}`;
const changeIdentity = ({ at, field, removed, added }: Change): string => JSON.stringify([at, field, removed, added]);

function isNewer(incoming: BugFields, stored: BugFields): boolean {
  if (stored.changedAt === null) return true;
  return incoming.changedAt !== null && incoming.changedAt > stored.changedAt;
}

/** The newer record's values win, and neither blanks what the other knows. */
export function mergeRecords(stored: BugRecord, incoming: BugRecord): BugRecord {
  const [newer, older] = isNewer(incoming, stored) ? [incoming, stored] : [stored, incoming];
  const known = Object.entries(newer).filter(([, value]) => value !== null);
  return {
    ...older,
    ...Object.fromEntries(known),
    summary: newer.summary || (older.summary ?? newer.summary),
    description: longer(stored.description, incoming.description),
    assignee: fullerLogin(newer.assignee, older.assignee),
    reporter: fullerLogin(newer.reporter, older.reporter),
    createdAt: stored.createdAt ?? incoming.createdAt,
    comments: union(stored.comments, incoming.comments, commentIdentity, (a, b) => ({
      author: fullerLogin(a.author, b.author),
      at: a.at,
      text: longer(a.text, b.text) ?? '',
      isPrivate: a.isPrivate || b.isPrivate,
    })),
    changes: union(stored.changes, incoming.changes, changeIdentity, (a, b) => ({
      ...a,
      author: fullerLogin(a.author, b.author),
    })),
  };
}

/** Whether two records with one id are one bug; null if they cannot tell. Zones may differ by a day. */
export function areSameBug(a: BugFields, b: BugFields): boolean | null {
  if (a.createdAt === null || b.createdAt === null) return null;
  return Math.abs(a.createdAt - b.createdAt) <= DAY;
}
