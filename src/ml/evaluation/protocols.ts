import { range } from '../../shared/collections';
import { UserError } from '../../shared/errors';
import type { Protocol } from '../../shared/evaluation';
import { type FixedBug, type History, isFixed, type PastBug } from '../../shared/history';
import type { TrainingRequest } from '../registry';

/** Learn what was known at the cut-off, then rank the bugs. */
export interface Round {
  cutOff: number;
  bugs: FixedBug[];
}

/** Replay's cut-offs stand at these shares of the fixed bugs, in filing order. */
const CUT_OFFS = [0.5, 0.6, 0.7, 0.8, 0.9];
const BUGS_PER_CUT_OFF = 200;
const PARTS = 11;
const FEWEST_FIXES = { replay: 50, folds: 250, split: 50 };

/** What the CBT-MF paper gave every model. An option that the lead sets still wins. */
export const PROTOCOL_OPTIONS: Record<Protocol, Partial<TrainingRequest>> = {
  replay: {},
  folds: {},
  split: { width: 64, batch: 8192, patience: 10, validationShare: 1 / 9 },
};

const ROUNDS: Record<Protocol, (fixed: FixedBug[]) => Round[]> = {
  replay(fixed) {
    const starts = CUT_OFFS.map((share) => Math.floor(share * fixed.length));
    return starts.map((start, n) => ({
      cutOff: fixed[start].filedAt,
      bugs: fixed.slice(start, Math.min(start + BUGS_PER_CUT_OFF, starts[n + 1] ?? fixed.length)),
    }));
  },
  folds(fixed) {
    const byFix = fixed.toSorted((a, b) => a.closedAt - b.closedAt);
    const edge = (part: number): number => Math.floor((part * byFix.length) / PARTS);
    return range(PARTS - 1).map((n) => ({
      cutOff: byFix[edge(n + 1)].closedAt,
      bugs: byFix.slice(edge(n + 1), edge(n + 2)),
    }));
  },
  split(fixed) {
    const bugs = fixed.slice(Math.floor(0.9 * fixed.length));
    return [{ cutOff: bugs[0].filedAt, bugs }];
  },
};

/** A round before the first fix would have nothing to learn from, and is left out. */
export function roundsOf(protocol: Protocol, history: History): Round[] {
  const fixed = history.bugs.filter(isFixed);
  if (fixed.length < FEWEST_FIXES[protocol]) {
    throw new UserError(
      `Measuring accuracy by ${protocol} takes at least ${FEWEST_FIXES[protocol]} fixed bugs, and there are ${fixed.length}.`,
    );
  }
  const rounds = ROUNDS[protocol](fixed).filter(({ cutOff }) => fixed.some(({ closedAt }) => closedAt < cutOff));
  if (rounds.length === 0) {
    throw new UserError(
      'Accuracy cannot be measured: by the dates in this export, no bug had been fixed yet when the newest were filed. Export the bugs with the dates on which they were opened and resolved.',
    );
  }
  return rounds;
}

/** The history as it stood at the cut-off, with no later bug, comment or resolution, and none of the bugs to rank. */
export function historyBefore(history: History, { cutOff, bugs: asked }: Round): History {
  const withheld = new Set(asked.map(({ id }) => id));
  const known = history.bugs.filter(({ id, filedAt }) => filedAt < cutOff && !withheld.has(id));
  return {
    ...history,
    bugs: known.map((bug) => bugAsOf(bug, cutOff)),
    now: cutOff,
    commits: history.commits.filter(({ at }) => at < cutOff),
  };
}

const STILL_OPEN = {
  closedAt: null,
  outcome: 'open',
  fixer: null,
  isFixedUnassigned: false,
  coFixers: [],
  closedUnder: null,
  duplicateOf: null,
} satisfies Partial<PastBug>;

export function bugAsOf(bug: PastBug, time: number): PastBug {
  const isKnown = <Dated extends { at: number }>(dated: Dated | null): dated is Dated =>
    dated !== null && dated.at < time;
  return {
    ...bug,
    ...(!(bug.closedAt !== null && bug.closedAt < time) && STILL_OPEN),
    moves: bug.moves.filter(isKnown),
    holders: bug.holders.filter(isKnown),
    comments: bug.comments.filter(isKnown),
    labels: isKnown(bug.labels) ? bug.labels : null,
    priority: isKnown(bug.priority) ? bug.priority : null,
  };
}

/** The history from the filing of the oldest of its newest fixes. */
export function newestPart(history: History, fixes: number | undefined): History {
  const oldest = fixes && history.bugs.filter(isFixed).at(-fixes);
  return oldest ? { ...history, bugs: history.bugs.slice(history.bugs.indexOf(oldest)) } : history;
}
