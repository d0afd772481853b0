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
import { closeTimeOf, lastResolution } from './close-time';
import { filingTimes } from './filing-times';
import { fixersOf, type PersonIn } from './fixers';
import { remarkOf } from './remarks';
import { type Note, noteKey, type Survey, surveyOf } from './survey';
import { asFiled, type FirstHolders, holdersOf, markOwnedArrivals, movesOf } from './timelines';

/** After a late bulk edit, or an export of open bugs alone, the whole team must not seem to have left. */
const LONGEST_LULL = 180 * DAY;
const NAMES_ORIGINAL = /\bdup\w* of (?:bug |issue )?#?((?:[A-Z][A-Z\d]+-)?\d+)\b/i;

export interface Identities {
  nonPeople: Set<string>;
  /** The main login of the person who owns an account. */
  personOf(login: string): string;
}

/** How a history was read: enough to read the bugs that change later in the same way. */
export interface Reading extends Survey {
  /** Each login met, and its person; null for a placeholder or a bot. */
  people: Map<string, string | null>;
  firstHolders: FirstHolders;
  lastSeenChange: number;
  lastFix: number;
}

export type ReadHistory = History & { reading: Reading };

export const ownNotes = ({ comments }: MirroredBug, bulkNotes: Set<number>): Note[] =>
  comments.filter((note) => !bulkNotes.has(noteKey(note)));

/** People's comments, and the patches that they attached. */
export function threadOf({ patches, reporter }: MirroredBug, notes: Note[], personIn: PersonIn): Remark[] {
  const remarks: Remark[] = [];
  for (const { author, at, opening } of notes) {
    const person = personIn(author);
    if (person) remarks.push(remarkOf(person, at, opening, author === reporter));
  }
  for (const { author, at } of patches) {
    const person = personIn(author);
    if (person) remarks.push({ author: person, at, isQuestion: false, asks: null, offer: 'patch' });
  }
  return patches.length > 0 ? remarks.sort((a, b) => a.at - b.at) : remarks;
}

/** A label that a bot adds is not for a lead to choose. */
function labelsByPeople(bug: MirroredBug, nonPeople: Set<string>): string[] {
  const byBots = bug.changes.filter(({ field, author }) => field === 'keywords' && nonPeople.has(author ?? ''));
  return labelsOf(bug).filter((label) => !byBots.some(({ added }) => labelsOf({ labels: added }).includes(label)));
}

/**
 * Reads the mirror as the models must see it. `lastActivity` is null for a mirror with no dates. With `earlier`, the
 * mirror holds only the bugs that have changed since.
 */
export function buildHistory(
  mirror: MirroredBug[],
  identities: Identities,
  lastActivity: number | null,
  commits: Commit[] = [],
  earlier?: Reading,
): ReadHistory {
  const { nonPeople, personOf } = identities;
  const people = new Map(earlier?.people);
  const personIn = (login: string | null | undefined): string | null =>
    login ? getOrCreate(people, login, () => (nonPeople.has(login) ? null : personOf(login))) : null;
  const survey = surveyOf(mirror, personIn, earlier);
  const { developers, isRewound, bulkNotes, bulkHours } = survey;
  const citing = new Map<string, Commit[]>();
  for (const commit of commits) for (const id of commit.cites) getOrCreate(citing, id, () => []).push(commit);

  const committerOf = (bug: MirroredBug, filedAt: number, closedAt: number): string | undefined =>
    citing.get(bug.id)?.findLast(({ at }) => at >= filedAt && at <= closedAt + DAY)?.author;

  /** Whoever resolves a bug is often QA or a bot, so they count only if nothing else names a fixer, and if a developer. */
  function resolverOf(bug: MirroredBug): string | null {
    const resolver = personIn(lastResolution(bug)?.author);
    return resolver && developers.has(resolver) ? resolver : null;
  }

  let lastSeenChange = earlier?.lastSeenChange ?? 0;
  const bugs = Array.from(filingTimes(mirror), ([bug, filedAt]): PastBug => {
    const { outcome, changedAt, priority } = bug;
    const comments = ownNotes(bug, bulkNotes);
    const closedAt = outcome === 'open' ? null : Math.max(filedAt, closeTimeOf(bug, comments, filedAt, bulkHours));
    const [fixer, ...coFixers] = fixersOf(bug, personIn);
    const settledAt = closedAt ?? changedAt ?? filedAt;
    const committer = outcome === 'fixed' && !fixer ? committerOf(bug, filedAt, settledAt) : undefined;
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
      reporter: personIn(bug.reporter) ?? personOf(bug.reporter),
      filedAt,
      severity: severityOf({ type: bug.type, severity: asFiled(bug, 'severity') }),
      closedAt,
      outcome,
      fixer: fixer ?? committer ?? (outcome === 'fixed' ? resolverOf(bug) : null),
      isFixedUnassigned: committer !== undefined && survey.namesFixers,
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
      comments: threadOf(bug, comments, personIn),
      labels: bug.labels === null ? null : { classes: labelsByPeople(bug, nonPeople), at: settledAt },
      priority: priority === null ? null : { classes: /^-*$/.test(priority) ? [] : [priority], at: settledAt },
    };
  }).sort((a, b) => a.filedAt - b.filedAt);
  const firstHolders = markOwnedArrivals(isRewound ? bugs : [], earlier?.firstHolders);

  const lastFix = bugs
    .filter(isFixed)
    .reduce((latest, { closedAt }) => Math.max(latest, closedAt), earlier?.lastFix ?? 0);
  const lastSeen = lastActivity ?? bugs.at(-1)?.filedAt ?? 0;
  // A lead may import the new bugs alone. What became of the older ones is then known only up to the last change.
  const now = lastFix > 0 ? Math.min(lastSeen, lastSeenChange, lastFix + LONGEST_LULL) : lastSeen;
  const reading = { ...survey, people, firstHolders, lastSeenChange, lastFix };
  return { bugs, now, nonPeople: [...nonPeople], isRewound, commits, reading };
}
