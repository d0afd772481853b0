// What turns a published model's scores into chances that come true.
import { mean } from '../../shared/collections';
import type { FixedBug } from '../../shared/history';
import { crossEntropy, type ScoredCase, softmax } from '../probability';

/** Where every bug was closed in one sweep, everyone looks new. */
const MOST_NEWCOMERS = 0.5;

/** Models' scores differ in scale by this much: cosines at one end, and unbounded logits at the other. */
const TEMPERATURES = { lowest: 0.004, highest: 50 };
const SEARCH_STEPS = 14;
/** A few easy bugs must not make a model certain, so this many are supposed to have gone to anyone. */
const LABEL_DOUBT = 0.5;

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

/** For early stopping: the cross-entropy at the temperature under which the answers are likeliest. */
export function leastLoss(cases: ScoredCase[]): number {
  // The loss is convex in one over the temperature, so thirds can be cut away.
  let [low, high] = [Math.log(TEMPERATURES.lowest), Math.log(TEMPERATURES.highest)];
  const lead = mean(cases.map(({ scores, answer }) => Math.abs(scores[answer] - mean(Array.from(scores)))));
  const lossAt = (temperature: number): number =>
    crossEntropy(cases, temperature) + (LABEL_DOUBT / cases.length) * (lead / temperature);
  for (let step = 0; step < SEARCH_STEPS; step++) {
    const third = (high - low) / 3;
    if (lossAt(Math.exp(low + third)) < lossAt(Math.exp(high - third))) high -= third;
    else low += third;
  }
  return crossEntropy(cases, Math.exp((low + high) / 2));
}

/**
 * The temperature at which first candidates are right as often as they are said to be. The likeliest temperature would
 * be set by the few fixes that the model all but ruled out, and make every other chance too faint.
 */
export function matchedTemperature(cases: ScoredCase[]): number {
  if (cases.length === 0) return 1;
  const firstChance = (scores: ArrayLike<number>, temperature: number): number =>
    Math.max(...softmax(scores, temperature));
  const hits = cases.filter(
    ({ scores, answer }) => Array.from(scores).indexOf(Math.max(...Array.from(scores))) === answer,
  ).length;
  const accuracy = (hits + LABEL_DOUBT) / (cases.length + 2 * LABEL_DOUBT);
  let { lowest, highest } = TEMPERATURES;
  for (let step = 0; step < SEARCH_STEPS; step++) {
    const middle = Math.sqrt(lowest * highest);
    if (mean(cases.map(({ scores }) => firstChance(scores, middle))) > accuracy) lowest = middle;
    else highest = middle;
  }
  return Math.sqrt(lowest * highest);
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
