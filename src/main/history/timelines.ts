// A bug's fields through time, from its changes.
import { getOrCreate } from '../../shared/collections';
import { componentKey, type MirroredBug, type PastBug } from '../../shared/history';

/** A default assignee was first given at least this many of the component's last bugs. */
const DEFAULT_ASSIGNEE = { sample: 20, share: 0.6 };

/** A field's value when the bug was filed: what the first edit of it removed. */
export function asFiled(bug: MirroredBug, field: 'summary' | 'product' | 'component' | 'severity'): string {
  return bug.changes.find((change) => change.field === field)?.removed || (bug[field] ?? '');
}

export function movesOf(bug: MirroredBug): PastBug['moves'] {
  const moves: PastBug['moves'] = [];
  for (const { at, field, added } of bug.changes) {
    if (field !== 'product' && field !== 'component') continue;
    const from = moves.at(-1) ?? { product: asFiled(bug, 'product'), component: asFiled(bug, 'component') };
    if (moves.at(-1)?.at === at) moves.pop();
    moves.push({ ...from, [field]: added, at });
  }
  // A component may since have been renamed, which no history shows.
  if (moves.length > 0) Object.assign(moves[moves.length - 1], { product: bug.product, component: bug.component });
  return moves;
}

/** Without history, all that is known is who held an open bug at its last change. */
export function holdersOf(
  bug: MirroredBug,
  filedAt: number,
  isRewound: boolean,
  personIn: (login: string | null) => string | null,
): PastBug['holders'] {
  const changes = bug.changes.filter(({ field }) => field === 'assigned_to');
  const first = personIn(changes.length > 0 ? changes[0].removed : bug.assignee);
  const later = changes.map(({ at, added }, n) => ({
    login: personIn(n === changes.length - 1 ? bug.assignee : added),
    at,
  }));
  if (isRewound) return first ? [{ login: first, at: filedAt }, ...later] : later;
  return later.length === 0 && first && bug.outcome === 'open'
    ? [{ login: first, at: bug.changedAt ?? filedAt }]
    : later;
}

/** By component, whom its last bugs were first given to, and when the last was filed. */
export type FirstHolders = Map<string, { holders: (string | null)[]; until: number }>;

/** Sets `arrivedOwned` on bugs that come in order of filing. One that `earlier` has already met is judged as a new one would be. */
export function markOwnedArrivals(bugs: PastBug[], earlier: FirstHolders = new Map()): FirstHolders {
  const byComponent = structuredClone(earlier);
  for (const bug of bugs) {
    const holder = bug.holders[0]?.at === bug.filedAt ? bug.holders[0].login : null;
    const key = componentKey(bug);
    const latest = getOrCreate(byComponent, key, () => ({ holders: [], until: bug.filedAt }));
    bug.arrivedOwned =
      holder !== null &&
      latest.holders.filter((login) => login === holder).length < DEFAULT_ASSIGNEE.share * DEFAULT_ASSIGNEE.sample;
    if (bug.filedAt <= (earlier.get(key)?.until ?? Number.NEGATIVE_INFINITY)) continue;
    latest.until = bug.filedAt;
    if (latest.holders.push(holder) > DEFAULT_ASSIGNEE.sample) latest.holders.shift();
  }
  return byComponent;
}
