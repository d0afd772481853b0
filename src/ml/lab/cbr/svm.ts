import { addScaled } from '../../arithmetic';
import type { SparseRow } from '../tensor/sparse';

/** One-vs-rest linear SVMs with the squared hinge loss, by coordinate descent on the dual (Hsieh et al., 2008). */
export class Svm {
  /** [feature, class] */
  readonly weights: Float32Array;
  private readonly duals: Float32Array;

  constructor(
    private readonly examples: { row: SparseRow; answer: number }[],
    features: number,
    private readonly classes: number,
    private readonly cost: number,
  ) {
    this.weights = new Float32Array(features * classes);
    this.duals = new Float32Array(examples.length * classes);
  }

  /** Makes one example's dual variables the best for all the others, in every class. */
  learn(example: number): void {
    const { weights, duals, classes, cost } = this;
    const { row, answer } = this.examples[example];
    const curvature = row.reduce((total, [, value]) => total + value * value, 1 / (2 * cost));
    const scores = scoresOf(weights, classes, row);
    for (let label = 0, at = example * classes; label < classes; label++, at++) {
      const sign = label === answer ? 1 : -1;
      const next = Math.max(0, duals[at] - (sign * scores[label] - 1 + duals[at] / (2 * cost)) / curvature);
      if (next === duals[at]) continue;
      for (const [feature, value] of row) weights[feature * classes + label] += sign * (next - duals[at]) * value;
      duals[at] = next;
    }
  }
}

export function scoresOf(weights: Float32Array, classes: number, row: SparseRow): Float32Array {
  const scores = new Float32Array(classes);
  for (const [feature, value] of row) addScaled(scores, 0, weights, feature * classes, classes, value);
  return scores;
}
