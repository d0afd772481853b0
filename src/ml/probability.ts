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
