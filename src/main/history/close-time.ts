import type { MirroredBug } from '../../shared/history';
import type { Change } from '../../shared/records';
import { DAY } from '../../shared/time';
import { hourOf, type Note } from './survey';

const USUAL_TIME_TO_FIX = 30 * DAY;

export function lastResolution(bug: MirroredBug): Change | undefined {
  return bug.changes.findLast(({ field, added }) => field === 'resolution' && added !== '');
}

/** The time at which a closed bug was resolved. `notes` are its comments, bulk notes apart. */
export function closeTimeOf(bug: MirroredBug, notes: Note[], filedAt: number, bulkHours: Set<number>): number {
  const known =
    lastResolution(bug)?.at ??
    bug.resolvedAt ??
    (notes.findLast(({ author }) => author === bug.assignee) ?? notes.at(-1))?.at;
  if (known !== undefined) return known;
  if (bug.changedAt === null) return filedAt;
  return bulkHours.has(hourOf(bug)) ? Math.min(bug.changedAt, filedAt + USUAL_TIME_TO_FIX) : bug.changedAt;
}
