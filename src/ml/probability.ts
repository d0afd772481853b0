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
  for (const { scores, answer } of cases) total -= Math.log(softmax(scores, temperature)[answer] + 1e-12);
  return total / Math.max(1, cases.length);
}

const TEMPERATURES = Array.from({ length: 16 }, (_, step) => 0.7 * 1.1 ** step);

/** The softmax temperature under which held-out answers are likeliest, and the loss there. */
export function fitTemperature(cases: ScoredCase[]): { temperature: number; loss: number } {
  if (cases.length === 0) return { temperature: 1, loss: 0 };
  return TEMPERATURES.map((temperature) => ({ temperature, loss: crossEntropy(cases, temperature) })).reduce(
    (best, next) => (next.loss < best.loss ? next : best),
  );
}
