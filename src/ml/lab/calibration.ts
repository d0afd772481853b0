// What turns a published model's scores into chances that come true.
import { mean } from '../../shared/collections';
import type { FixedBug } from '../../shared/history';
import type { ScoredCase } from '../probability';

/** Where every bug was closed in one sweep, everyone looks new. */
const MOST_NEWCOMERS = 0.5;

export interface Fix {
  bug: FixedBug;
  /** The fixer's place among the people. */
  answer: number;
}

/**
 * The scored fixes whose fixer the model had met in `learnt`. It cannot but miss the others, so they say nothing of
 * its scores, and a few would flatten the temperature and drown the signal for early stopping.
 */
export function fairCases(scores: Float32Array[], scored: Fix[], learnt: Fix[]): ScoredCase[] {
  const met = new Set(learnt.map(({ answer }) => answer));
  return scored.map(({ answer }, n) => ({ scores: scores[n], answer })).filter(({ answer }) => met.has(answer));
}

/**
 * The chance that a bug goes to someone who has no fix when it is filed, as it has been for the newer half of the
 * bugs. An old bug fixed lately is no guide, since anyone was new when it was filed.
 */
export function newcomerShare(fixes: Fix[]): number {
  const firstFixAt = new Map(fixes.toReversed().map(({ bug, answer }) => [answer, bug.closedAt]));
  const newer = fixes.toSorted((a, b) => a.bug.filedAt - b.bug.filedAt).slice(fixes.length >> 1);
  return Math.min(
    MOST_NEWCOMERS,
    mean(newer.map(({ bug, answer }) => Number((firstFixAt.get(answer) as number) >= bug.filedAt))),
  );
}
