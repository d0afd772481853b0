import { sum } from '../../../shared/collections';
import type { Inference, Sizes, Weights } from './network';

export interface Attribution {
  /** Each position's share in the centred logit. */
  shares: Float64Array;
  /** The rest of it, which no word explains. */
  bias: number;
}

/**
 * Splits one person's logit, less the mean over people, among the words of a single report.
 * A filter's term goes in equal parts to the n-gram that won it, and an LSTM step's to its word.
 */
export function attribute(
  sizes: Sizes,
  weights: Weights,
  pass: Inference,
  length: number,
  person: number,
): Attribution {
  const { filterWidths, filters, people } = sizes;
  const centred = (matrix: Float32Array, row: number): number =>
    matrix[row * people + person] - sum(matrix.subarray(row * people, (row + 1) * people)) / people;
  const termOf = (feature: number): number => pass.features[feature] * centred(weights.output, feature);

  const shares = Float64Array.from({ length }, (_, position) => termOf(filterWidths.length * filters + position));
  let bias = centred(weights.outputBias, 0);
  filterWidths.forEach((width, branch) => {
    const covered = Math.min(width, length);
    for (let filter = 0; filter < filters; filter++) {
      const term = termOf(branch * filters + filter);
      if (covered === 0) bias += term;
      for (let tap = 0; tap < covered; tap++) shares[pass.winners[branch][filter] + tap] += term / covered;
    }
  });
  return { shares, bias };
}
