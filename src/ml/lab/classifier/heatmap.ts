import { centredCell } from '../../arithmetic';
import type { Parameters } from '../tensor/parameters';
import type { Weights } from '../tensor/types';
import { batchOf, type Network } from './network';

export interface Attribution {
  /** Each position's share in the centred logit. */
  shares: Float64Array;
  /** The rest of it, which no word explains. */
  bias: number;
}

/**
 * Splits each person's logit, less the mean over people, among the words of one report. A feature's
 * term goes in equal parts to the words that it came from. Null if some feature has no such words.
 */
export async function attribute(
  network: Network,
  parameters: Parameters,
  { output, outputBias }: Weights,
  words: Int32Array,
): Promise<((person: number) => Attribution) | null> {
  const { rows, forward } = batchOf(network, [words]);
  let widths: number[] = [];
  const values = await parameters.evaluate((layers) => {
    const { branches } = forward(layers);
    const traced = branches.flatMap(({ features, origin }) => (origin ? { features, ...origin } : []));
    if (traced.length < branches.length) return [];
    widths = traced.map(({ width }) => width);
    return traced.flatMap(({ features, starts }) => [features, starts]);
  }, rows);
  if (widths.length === 0) return null;

  const people = outputBias.length;
  return (person) => {
    const centred = (matrix: Float32Array, row: number): number => centredCell(matrix, people, row, person);
    const shares = new Float64Array(words.length);
    let bias = centred(outputBias, 0);
    let row = 0;
    widths.forEach((width, branch) => {
      const [features, starts] = values.slice(2 * branch);
      for (const [feature, value] of features.entries()) {
        const term = value * centred(output, row++);
        const covered = shares.subarray(Math.max(0, starts[feature]), starts[feature] + width);
        if (covered.length === 0) bias += term;
        for (let n = 0; n < covered.length; n++) covered[n] += term / covered.length;
      }
    });
    return { shares, bias };
  };
}
