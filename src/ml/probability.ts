import { mean } from '../shared/collections';

export function softmax(scores: ArrayLike<number>, temperature = 1): Float64Array {
  let highest = Number.NEGATIVE_INFINITY;
  for (let i = 0; i < scores.length; i++) highest = Math.max(highest, scores[i]);
  const shares = new Float64Array(scores.length);
  let total = 0;
  for (let i = 0; i < scores.length; i++) {
    shares[i] = Math.exp((scores[i] - highest) / temperature);
    total += shares[i];
  }
  for (let i = 0; i < scores.length; i++) shares[i] /= total;
  return shares;
}

export interface ScoredCase {
  scores: ArrayLike<number>;
  /** The index of the right score. */
  answer: number;
}

export function crossEntropy(cases: ScoredCase[], temperature = 1): number {
  let total = 0;
  for (const { scores, answer } of cases) total -= Math.log(softmax(scores, temperature)[answer] + 1e-300);
  return total / Math.max(1, cases.length);
}

/** Models' scores differ in scale by this much: cosines at one end, and unbounded logits at the other. */
const TEMPERATURES = { lowest: 0.004, highest: 50 };
const SEARCH_STEPS = 14;
/** A few easy bugs must not make a model certain, so this many are supposed to have gone to anyone. */
const LABEL_DOUBT = 0.5;

/** The softmax temperature under which held-out answers are likeliest, and the loss there. */
export function fitTemperature(cases: ScoredCase[]): { temperature: number; loss: number } {
  if (cases.length === 0) return { temperature: 1, loss: 0 };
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
  const temperature = Math.exp((low + high) / 2);
  return { temperature, loss: crossEntropy(cases, temperature) };
}
