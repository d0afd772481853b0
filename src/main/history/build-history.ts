import { type History, isFixed, type PastBug } from '../../shared/history';
import { isOpen, type MirroredBug } from '../../shared/records';
import { DAY } from '../../shared/time';
import { bulkNoteTest, closeTimeEstimator, lastResolution } from './close-time';
import { filingTimes } from './filing-times';

/** After a late bulk edit, or an export of open bugs alone, the whole team must not seem to have left. */
const LONGEST_LULL = 180 * DAY;
const FIXED = /^(fixed|done|completed|implemented|errata|currentrelease|nextrelease|rawhide)$/i;

function wasFixed(bug: MirroredBug): boolean {
  return FIXED.test(bug.resolution ?? '');
}

/** A field's value when the bug was filed: what the first edit of it removed. */
function asFiled(bug: MirroredBug, field: 'summary' | 'product' | 'component'): string {
  return bug.changes.find((change) => change.field === field)?.removed || bug[field];
}

export interface Identities {
  nonPeople: Set<string>;
  /** The main login of the person who owns an account. */
  personOf(login: string): string;
}

/** Reads the mirror as the models must see it. `lastActivity` is null for a mirror with no dates. */
export function buildHistory(
  mirror: MirroredBug[],
  { nonPeople, personOf }: Identities,
  lastActivity: number | null,
): History {
  const personIn = (login: string | null | undefined): string | null =>
    login && !nonPeople.has(login) ? personOf(login) : null;
  const developers = new Set(mirror.filter(wasFixed).map(({ assignee }) => personIn(assignee)));
  const isBulkNote = bulkNoteTest(mirror);
  const closeTime = closeTimeEstimator(mirror);

  /** Whoever sets FIXED is often QA or a bot, so they count only in a placeholder's stead, and if a developer. */
  function fixerOf(bug: MirroredBug): string | null {
    const resolver = personIn(lastResolution(bug)?.author);
    return personIn(bug.assignee) ?? (developers.has(resolver) ? resolver : null);
  }

  const bugs = Array.from(filingTimes(mirror), ([bug, filedAt]): PastBug => {
    const notes = bug.comments.filter((note) => !isBulkNote(note));
    const [product, component] = [asFiled(bug, 'product'), asFiled(bug, 'component')];
    const isClosed = !isOpen(bug);
    return {
      id: bug.id,
      summary: asFiled(bug, 'summary'),
      description: bug.description,
      product,
      component,
      movedTo:
        product === bug.product && component === bug.component
          ? null
          : { product: bug.product, component: bug.component },
      reporter: personOf(bug.reporter),
      filedAt,
      closedAt: isClosed ? Math.max(filedAt, closeTime(bug, notes, filedAt)) : null,
      fixer: wasFixed(bug) ? fixerOf(bug) : null,
      closedUnder: isClosed && !wasFixed(bug) ? personIn(bug.assignee) : null,
      comments: notes
        .filter(({ author }) => !nonPeople.has(author))
        .map(({ author, at }) => ({ author: personOf(author), at })),
    };
  }).sort((a, b) => a.filedAt - b.filedAt);

  const fixes = bugs.filter(isFixed);
  const lastFix = fixes.reduce((latest, { closedAt }) => Math.max(latest, closedAt), 0);
  const lastSeen = lastActivity ?? bugs.at(-1)?.filedAt ?? 0;
  const now = fixes.length > 0 ? Math.min(lastSeen, lastFix + LONGEST_LULL) : lastSeen;
  return { bugs, now, nonPeople: [...nonPeople] };
}
