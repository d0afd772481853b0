import type { Outcome } from './meaning';
import type { Topic } from './questions';
import type { BugFields, Change } from './records';

type Place = Pick<Report, 'product' | 'component'>;

/** A comment, as much of it as the models read. */
export interface Remark {
  author: string;
  at: number;
  isQuestion: boolean;
  /** What it asks the reporter for. */
  asks: Topic[] | null;
  offer: 'patch' | 'help' | null;
}

/** All that a model may read of the bug that it ranks. */
export interface Report {
  /** Empty for a report that is not filed yet. */
  id: string;
  summary: string;
  description: string;
  product: string;
  component: string;
  reporter: string;
  filedAt: number | null;
  /** Its type and severity. */
  severity?: string;
  /** The thread so far. */
  comments?: Remark[];
}

/** A bug as it was filed, and what became of it. */
export interface PastBug extends Report {
  filedAt: number;
  closedAt: number | null;
  outcome: Outcome;
  /** Set when the bug was fixed by a known person. */
  fixer: string | null;
  /**
   * Only a commit names its fixer, in a tracker that names many itself. Such fixes pass the lead by, and say less of
   * whom a bug will be given to.
   */
  isFixedUnassigned: boolean;
  /** Those who shared the fix. */
  coFixers: string[];
  /** The person who held the bug when it was closed without a fix. */
  closedUnder: string | null;
  /** Null also for a duplicate whose original is not known. */
  duplicateOf: string | null;
  /** Someone chose its owner before triage. A component's default assignee is not that. */
  arrivedOwned: boolean;
  // These three come oldest first.
  moves: (Place & { at: number })[];
  holders: { login: string | null; at: number }[];
  comments: Remark[];
  /** The last that is known of each, and from when; null if no export has said. */
  labels: { classes: string[]; at: number } | null;
  priority: { classes: string[]; at: number } | null;
}

export interface Commit {
  at: number;
  /** A login. */
  author: string;
  subject: string;
  paths: string[];
  /** The ids of the bugs that it names. */
  cites: string[];
}

/** A stored bug, with what is needed to tell what became of it, and when. */
export interface MirroredBug
  extends Omit<Report, 'filedAt' | 'severity' | 'comments'>,
    Pick<BugFields, 'status' | 'assignee' | 'coAssignees' | 'fixedBy' | 'duplicateOf'>,
    Pick<BugFields, 'type' | 'severity' | 'priority' | 'labels' | 'createdAt' | 'changedAt' | 'resolvedAt'> {
  outcome: Outcome;
  comments: { author: string; at: number; opening: string }[];
  patches: { author: string; at: number }[];
  changes: Change[];
}

export type FixedBug = PastBug & { fixer: string; closedAt: number };

export interface History {
  /** In order of filing. */
  bugs: PastBug[];
  /** The last time at which the mirror is known to be up to date. Bugs may have been filed since. */
  now: number;
  /** Placeholders and bots. */
  nonPeople: string[];
  /** The export has history, so bugs are as they were filed. Otherwise they have their final fields. */
  isRewound: boolean;
  /** Oldest first. */
  commits: Commit[];
}

export function isFixed(bug: PastBug): bug is FixedBug {
  return bug.fixer !== null && bug.closedAt !== null;
}

export function severityOf({ type, severity }: Pick<BugFields, 'type' | 'severity'>): string {
  return [type, severity].filter(Boolean).join(' ');
}

/** It was closed as a duplicate, but of what is not known. */
export const lacksOriginal = ({ outcome, duplicateOf }: PastBug): boolean => outcome === 'duplicate' && !duplicateOf;

/** The first comment that asks the reporter for something. */
export const firstRequest = ({ comments }: PastBug): Remark | undefined => comments.find(({ asks }) => asks);

/** The bug without what became of it. */
export function reportOf({
  id,
  summary,
  description,
  product,
  component,
  reporter,
  filedAt,
  severity,
}: Report): Report {
  return { id, summary, description, product, component, reporter, filedAt, severity };
}

export function placeAt(bug: PastBug, time = Number.POSITIVE_INFINITY): Place {
  const { product, component } = bug.moves.findLast(({ at }) => at < time) ?? bug;
  return { product, component };
}

export function holderAt({ holders }: PastBug, time = Number.POSITIVE_INFINITY): string | null {
  for (let n = holders.length - 1; n >= 0; n--) if (holders[n].at < time) return holders[n].login;
  return null;
}

/** The person with whom the bug has ended, so far. */
export function ownerOf(bug: PastBug): string | null {
  return bug.closedAt === null ? holderAt(bug) : (bug.fixer ?? bug.closedUnder);
}

/** Many products have a "General", so a component is a product and a name. */
export function componentKey({ product, component }: Place): string {
  return `${product}\n${component}`;
}
