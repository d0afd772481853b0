// What has happened to a bug since a lead saw it.
import { type BugState, stateOf } from '../../shared/bug-state';
import type { Basis } from '../../shared/lifecycle';
import type { BugRecord, Change, Comment } from '../../shared/records';
import { DAY, HOUR } from '../../shared/time';
import { isSurelyBefore, latestMeaning } from './time-order';
import { across, differences, timelineOf } from './timeline';

/** A time with no zone, cut to its day, can be this far from the truth. */
const ROUGHEST_TIME = 2 * DAY;

/** The bug as someone saw it, and when by this computer's clock. */
export interface Sighting {
  basis: Basis;
  at: number;
}

/** The state that an edit left a bug in. */
export interface Stage {
  state: BugState;
  at: number | null;
  author: string | null;
  changes: Change[];
}

export function basisOf(bug: BugRecord): Basis {
  return {
    ...stateOf(bug),
    labels: bug.labels,
    changedAt: bug.changedAt,
    observedAt: bug.changes.findLast(({ isObserved }) => isObserved)?.at ?? null,
    comments: bug.comments.length,
    hasThread: bug.description !== null,
    duplicates: null,
    absence: null,
  };
}

/** The bug as it stood at an earlier stage. */
export function basisAt(bug: BugRecord, { state, at, changes }: Stage): Basis {
  if (changes.length === 0 || at === null) return basisOf(bug);
  const { isObserved } = changes[0];
  return {
    ...basisOf(bug),
    ...stateOf(state),
    changedAt: isObserved ? bug.changedAt && Math.min(at, bug.changedAt) : at,
    observedAt: isObserved ? at : null,
  };
}

/** Whatever is dated later than this, the sighting cannot have included. */
function horizonOf({ basis: { changedAt, observedAt }, at }: Sighting): number {
  const byDate = changedAt === null ? at : Math.max(changedAt, Math.min(latestMeaning(changedAt), at));
  return Math.max(byDate, observedAt ?? 0);
}

/** Every stage of a bug's history, beginning with how it was filed. */
export function allStages(bug: BugState & Pick<BugRecord, 'changes'>): Stage[] {
  const { edits, states } = timelineOf(bug);
  return states.map((state, n) => ({ state, ...(edits[n - 1] ?? { at: null, author: null, changes: [] }) }));
}

/**
 * The stages after a sighting, ending with the bug as it is. Dates can be rough or absent, so the sighting is placed
 * at the nearest state in the history that fits it. A record older than the sighting tells nothing, unless `isLive`.
 */
export function stagesSince(bug: BugRecord, sighting: Sighting, isLive = false): Stage[] {
  const { basis } = sighting;
  const { edits, states } = timelineOf(bug);
  const horizon = horizonOf(sighting);
  const byDate = edits.findLastIndex(({ at }) => at <= horizon) + 1;
  const distanceTo = (n: number): number => (n === byDate ? 0 : Math.abs(edits[n < byDate ? n : n - 1].at - horizon));
  const [fitting] = [...states.keys()]
    .filter((n) => n <= byDate || edits[n - 1].at <= sighting.at)
    .filter((n) => basis.changedAt === null || basis.observedAt !== null || distanceTo(n) <= ROUGHEST_TIME)
    .filter((n) => differences(states[n], basis).length === 0)
    .sort((a, b) => distanceTo(a) - distanceTo(b) || b - a);
  const later = edits.slice(fitting ?? byDate);
  // An undated export moves a bug on without moving its date.
  const hasMovedOn = fitting !== undefined && later.some(({ changes }) => changes[0].isObserved);
  if (!isLive && !hasMovedOn && isSurelyBefore(bug.changedAt, basis.changedAt)) return [];

  let state: BugState = basis;
  const stages = later.map((edit) => {
    state = across(state, edit, 'added');
    return { state, ...edit };
  });
  return [...stages, { state: bug, at: bug.changedAt, author: null, changes: [] }];
}

/** The comments that were surely written after a sighting. */
export function commentsSince({ comments }: BugRecord, sighting: Sighting): Comment[] {
  const { hasThread, comments: seen } = sighting.basis;
  const horizon = horizonOf(sighting);
  const after = hasThread ? horizon : Math.max(horizon, Math.min(horizon + DAY, sighting.at));
  return comments.filter(({ at }, n) => (at === null ? hasThread && n >= seen : at > after));
}

/** Also those that may have been, since to miss a comment of our own is to post it twice. */
export function commentsPerhapsSince(bug: BugRecord, sighting: Sighting): Comment[] {
  const { changedAt, comments: seen } = sighting.basis;
  const earliest = Math.min(changedAt ?? sighting.at, sighting.at) - HOUR;
  const surely = new Set(commentsSince(bug, sighting));
  return bug.comments.filter(
    (comment, n) => surely.has(comment) || (n >= seen && (comment.at ?? earliest) >= earliest),
  );
}
