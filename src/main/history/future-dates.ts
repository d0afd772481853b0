import type { BugRecord } from '../../shared/records';
import { DAY } from '../../shared/time';

/** A zone or a slow clock explains a day, and no more. */
const MOST_AHEAD = DAY;

/** The record with every time that lies in the future made unknown, or the very same record if none does. */
export function withoutFutureDates(record: BugRecord, clock: number): BugRecord {
  const limit = clock + MOST_AHEAD;
  const isAhead = (time: number | null): boolean => time !== null && time > limit;
  const happensAhead = ({ at }: { at: number | null }): boolean => isAhead(at);
  const { createdAt, changedAt, resolvedAt, comments, changes } = record;
  const hasAny = isAhead(createdAt) || isAhead(changedAt) || isAhead(resolvedAt);
  if (!hasAny && !comments.some(happensAhead) && !changes.some(happensAhead)) return record;
  const sound = (time: number | null): number | null => (isAhead(time) ? null : time);
  return {
    ...record,
    createdAt: sound(createdAt),
    changedAt: sound(changedAt),
    resolvedAt: sound(resolvedAt),
    comments: comments.map((comment) => ({ ...comment, at: sound(comment.at) })),
    // An edit with no time has no place in the history. The next import sees its effect.
    changes: changes.filter((change) => !happensAhead(change)),
  };
}
