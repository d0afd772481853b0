import type { MirroredBug } from '../../shared/history';
import { HOUR } from '../../shared/time';

/** Without any date, ids still give the order; this is the pace assumed. */
const UNDATED_PACE = 6 * HOUR;

/** When each bug was filed. Ids grow with time, so an undated bug is placed by its neighbours. */
export function filingTimes(bugs: MirroredBug[]): Map<MirroredBug, number> {
  if (bugs.every(({ createdAt }) => createdAt !== null))
    return new Map(bugs.map((bug) => [bug, bug.createdAt as number]));

  const { compare } = new Intl.Collator('en', { numeric: true });
  const newestFirst = bugs.toSorted((a, b) => compare(b.id, a.id));
  const isDated = bugs.some(({ createdAt, changedAt }) => (createdAt ?? changedAt) !== null);
  // A bug was filed no later than its last change, and no later than any bug with a higher id.
  let ceiling = bugs.reduce((latest, bug) => Math.max(latest, bug.createdAt ?? bug.changedAt ?? 0), 0);
  return new Map(
    newestFirst.map((bug, n) => {
      ceiling = bug.createdAt ?? Math.min(ceiling, bug.changedAt ?? ceiling);
      return [bug, isDated ? ceiling : (bugs.length - n) * UNDATED_PACE];
    }),
  );
}
