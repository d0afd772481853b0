import { type BugPast, NO_PAST, stateOf } from '../../shared/bug-state';
import type { BugFields, BugRecord, Change } from '../../shared/records';
import { DAY } from '../../shared/time';
import { SAME_COMMENT, TextChooser } from './merge-text';
import { withObservedChanges, withoutExplained } from './observed-changes';
import { couldBeSameTime, isSurelyBefore } from './time-order';
import { differences, isShortFor, timelineOf } from './timeline';

export interface MergeOptions {
  past?: BugPast;
  /** The record was read from the tracker just now, so it is the newer whatever the dates say. */
  isLive?: boolean;
  clock?: number;
}

export interface Merged {
  record: BugRecord;
  past: BugPast;
  /** Set where the two differ and their dates cannot order them: whether the incoming one was taken. */
  tie: 'taken' | 'seen before' | null;
}

function fullerLogin(preferred: string | null, other: string | null): string | null {
  return preferred === null || (other !== null && isShortFor(preferred, other)) ? other : preferred;
}

/** Adds the incoming events that match no stored one by any of the tests. Repeats within one list are kept. */
function union<Event extends { at: number | null }>(
  stored: Event[],
  incoming: Event[],
  tests: ((stored: Event, incoming: Event) => boolean)[],
  combine: (stored: Event, incoming: Event) => Event,
): Event[] {
  const events = [...stored];
  const unmatched = new Set(stored.keys());
  let added = incoming;
  for (const isSame of tests) {
    added = added.filter((event) => {
      for (const n of unmatched) {
        if (!isSame(stored[n], event)) continue;
        events[n] = combine(stored[n], event);
        return !unmatched.delete(n);
      }
      return true;
    });
  }
  return added.length > 0 ? [...events, ...added].sort((a, b) => (a.at ?? 0) - (b.at ?? 0)) : events;
}

const isSameChange = (a: Change, b: Change): boolean =>
  a.at === b.at && a.field === b.field && a.removed === b.removed && a.added === b.added;

/** Whether an earlier import, or the tracker's history, had the bug as `incoming` has it, at a date that fits. */
function wasSeenBefore(stored: BugRecord, incoming: BugRecord, past: BugPast): boolean {
  const { edits, states } = timelineOf({ ...stored, changes: stored.changes.filter(({ isObserved }) => !isObserved) });
  const inHistory = edits.map((_, n) => ({ ...states[n], changedAt: edits[n - 1]?.at ?? stored.createdAt }));
  return [...past.states, ...inHistory].some(
    (state) => couldBeSameTime(state.changedAt, incoming.changedAt) && differences(state, incoming).length === 0,
  );
}

/**
 * The newer record's values win, and neither blanks what the other knows.
 * Where the dates cannot tell, the incoming one is the newer unless it was seen before.
 */
export function merge(stored: BugRecord, incoming: BugRecord, options: MergeOptions = {}): Merged {
  const { past = NO_PAST, isLive = false, clock = Date.now() } = options;
  const isTie = !isLive && couldBeSameTime(stored.changedAt, incoming.changedAt);
  const differs = differences(stored, incoming).length > 0;
  const isRepeat = isTie && differs && wasSeenBefore(stored, incoming, past);
  const isNewer = isLive || (isTie ? !isRepeat : isSurelyBefore(stored.changedAt, incoming.changedAt));
  const [newer, older] = isNewer ? [incoming, stored] : [stored, incoming];
  const texts = new TextChooser(isNewer, isTie ? past.texts : []);

  const record: BugRecord = {
    ...older,
    ...Object.fromEntries(Object.entries(newer).filter(([, value]) => value !== null)),
    summary:
      texts.choose(stored.summary || null, incoming.summary || null, 'summary') ?? stored.summary ?? incoming.summary,
    description: texts.choose(stored.description, incoming.description),
    assignee: fullerLogin(newer.assignee, older.assignee),
    reporter: fullerLogin(newer.reporter, older.reporter),
    createdAt: stored.createdAt ?? incoming.createdAt,
    comments: union(stored.comments, incoming.comments, SAME_COMMENT, (a, b) => ({
      author: fullerLogin(a.author, b.author),
      at: a.at ?? b.at,
      text: texts.choose(a.text, b.text) ?? '',
      isPrivate: a.isPrivate || b.isPrivate,
    })),
    changes: union(
      withoutExplained(
        stored.changes,
        incoming.changes,
        isNewer ? Number.POSITIVE_INFINITY : (incoming.changedAt ?? 0),
      ),
      incoming.changes,
      [isSameChange],
      (a, b) => ({ ...a, author: fullerLogin(a.author, b.author) }),
    ),
  };
  // Of two times that could be one, the later is the more exact.
  if (isTie && stored.changedAt !== null) record.changedAt = Math.max(stored.changedAt, incoming.changedAt ?? 0);
  if (isNewer) record.changes = withObservedChanges(record.changes, stored, record, incoming.changedAt ?? clock);

  const left = isNewer && differs ? [{ ...stateOf(stored), changedAt: stored.changedAt }] : [];
  const hasMoved = left.length + texts.replaced.length > 0;
  return {
    record,
    past: hasMoved ? { states: [...past.states, ...left], texts: [...past.texts, ...texts.replaced] } : past,
    tie: isRepeat ? 'seen before' : isTie && hasMoved ? 'taken' : null,
  };
}

/** Whether two records with one id are one bug; null if they cannot tell. Zones may differ by a day. */
export function areSameBug(a: BugFields, b: BugFields): boolean | null {
  if (a.createdAt === null || b.createdAt === null) return null;
  return Math.abs(a.createdAt - b.createdAt) <= DAY;
}
