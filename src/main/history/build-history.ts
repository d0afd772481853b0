import { getOrCreate } from '../../shared/collections';
import {
  type Commit,
  type History,
  isFixed,
  type MirroredBug,
  type PastBug,
  type Remark,
  severityOf,
} from '../../shared/history';
import { labelsOf } from '../../shared/records';
import { DAY, HOUR } from '../../shared/time';
import { bulkNoteTest, closeTimeEstimator, lastResolution } from './close-time';
import { filingTimes } from './filing-times';
import { fixersOf } from './fixers';
import { remarkOf } from './remarks';
import { asFiled, holdersOf, markOwnedArrivals, movesOf } from './timelines';

/** After a late bulk edit, or an export of open bugs alone, the whole team must not seem to have left. */
const LONGEST_LULL = 180 * DAY;
const NAMES_ORIGINAL = /\bdup\w* of (?:bug |issue )?#?((?:[A-Z][A-Z\d]+-)?\d+)\b/i;

export interface Identities {
  nonPeople: Set<string>;
  /** The main login of the person who owns an account. */
  personOf(login: string): string;
}

/** People's comments, and the patches that they attached. */
export function threadOf({ comments, patches, reporter }: MirroredBug, { nonPeople, personOf }: Identities): Remark[] {
  const remarks = [
    ...comments.map(({ author, at, opening }) => remarkOf(author, at, opening, author === reporter)),
    ...patches.map(({ author, at }): Remark => ({ author, at, isQuestion: false, asks: null, offer: 'patch' })),
  ].filter(({ author }) => !nonPeople.has(author));
  for (const remark of remarks) remark.author = personOf(remark.author);
  return patches.length > 0 ? remarks.sort((a, b) => a.at - b.at) : remarks;
}

/** A label that a bot adds is not for a lead to choose. */
function labelsByPeople(bug: MirroredBug, nonPeople: Set<string>): string[] {
  const byBots = bug.changes.filter(({ field, author }) => field === 'keywords' && nonPeople.has(author ?? ''));
  return labelsOf(bug).filter((label) => !byBots.some(({ added }) => labelsOf({ labels: added }).includes(label)));
}

/** Whether the export tells how its bugs were filed: most closings are in its history, and so are some moves. */
function hasHistory(mirror: MirroredBug[]): boolean {
  const closed = mirror.filter(({ outcome }) => outcome !== 'open');
  const hasMoves = mirror.some(({ changes }) => changes.some(({ field }) => field === 'component'));
  return (
    closed.filter(({ changes }) => changes.length > 0).length > closed.length / 2 &&
    (hasMoves || new Set(mirror.map(({ component }) => component)).size < 2)
  );
}

/** Reads the mirror as the models must see it. `lastActivity` is null for a mirror with no dates. */
export function buildHistory(
  mirror: MirroredBug[],
  identities: Identities,
  lastActivity: number | null,
  commits: Commit[] = [],
): History {
  const { nonPeople, personOf } = identities;
  const personIn = (login: string | null | undefined): string | null =>
    login && !nonPeople.has(login) ? personOf(login) : null;
  const developers = new Set(mirror.flatMap((bug) => fixersOf(bug, identities)));
  const isBulkNote = bulkNoteTest(mirror);
  const closeTime = closeTimeEstimator(mirror);
  const isRewound = hasHistory(mirror);
  const citing = new Map<string, Commit[]>();
  for (const commit of commits) for (const id of commit.cites) getOrCreate(citing, id, () => []).push(commit);

  /** Whoever resolves a bug is often QA or a bot, so they count only if nothing else names a fixer, and if a developer. */
  function standInFixer(bug: MirroredBug, filedAt: number, closedAt: number): string | null {
    const commit = citing.get(bug.id)?.findLast(({ at }) => at >= filedAt && at <= closedAt + DAY);
    const resolver = personIn(lastResolution(bug)?.author);
    return commit?.author ?? (resolver && developers.has(resolver) ? resolver : null);
  }

  let lastSeenChange = 0;
  const bugs = Array.from(filingTimes(mirror), ([bug, filedAt]): PastBug => {
    const { outcome, changedAt, priority } = bug;
    const comments = bug.comments.filter((note) => !isBulkNote(note));
    const closedAt = outcome === 'open' ? null : Math.max(filedAt, closeTime(bug, comments, filedAt));
    const [fixer, ...coFixers] = fixersOf(bug, identities);
    const settledAt = closedAt ?? changedAt ?? filedAt;
    lastSeenChange = Math.max(
      lastSeenChange,
      closedAt ?? 0,
      comments.at(-1)?.at ?? 0,
      changedAt && changedAt > filedAt + HOUR ? changedAt : 0,
    );
    return {
      id: bug.id,
      summary: asFiled(bug, 'summary'),
      description: bug.description,
      product: asFiled(bug, 'product'),
      component: asFiled(bug, 'component'),
      reporter: personOf(bug.reporter),
      filedAt,
      severity: severityOf({ type: bug.type, severity: asFiled(bug, 'severity') }),
      closedAt,
      outcome,
      fixer: fixer ?? (outcome === 'fixed' ? standInFixer(bug, filedAt, settledAt) : null),
      coFixers,
      closedUnder: outcome === 'duplicate' || outcome === 'declined' ? personIn(bug.assignee) : null,
      duplicateOf:
        outcome === 'duplicate'
          ? bug.duplicateOf ||
            (comments.flatMap(({ opening }) => NAMES_ORIGINAL.exec(opening)?.[1] ?? []).at(-1) ?? null)
          : null,
      arrivedOwned: false,
      moves: movesOf(bug),
      holders: holdersOf(bug, filedAt, isRewound, personIn),
      comments: threadOf({ ...bug, comments }, identities),
      labels: bug.labels === null ? null : { classes: labelsByPeople(bug, nonPeople), at: settledAt },
      priority: priority === null ? null : { classes: /^-*$/.test(priority) ? [] : [priority], at: settledAt },
    };
  }).sort((a, b) => a.filedAt - b.filedAt);
  if (isRewound) markOwnedArrivals(bugs);

  const lastFix = bugs.filter(isFixed).reduce((latest, { closedAt }) => Math.max(latest, closedAt), 0);
  const lastSeen = lastActivity ?? bugs.at(-1)?.filedAt ?? 0;
  // A lead may import the new bugs alone. What became of the older ones is then known only up to the last change.
  const now = lastFix > 0 ? Math.min(lastSeen, lastSeenChange, lastFix + LONGEST_LULL) : lastSeen;
  return { bugs, now, nonPeople: [...nonPeople], isRewound, commits };
}
