import { getOrCreate } from '../shared/collections';

export const MEAN_DECAY = 0.9;
export const SQUARE_DECAY = 0.999;
export const EPSILON = 1e-8;

export interface Gradient {
  weights: Float32Array;
  values: Float32Array;
  /** When given, `values` holds these rows of `weights` alone, and no other row moves. */
  rows?: Int32Array | undefined;
}

/** The moments start at zero, which this makes up for. */
export function correctedRate(rate: number, steps: number): number {
  return (rate * Math.sqrt(1 - SQUARE_DECAY ** steps)) / (1 - MEAN_DECAY ** steps);
}

export class Adam {
  private readonly moments = new Map<Float32Array, { means: Float32Array; squares: Float32Array }>();
  private steps = 0;

  /** Moves the weights in place. */
  step(gradients: Gradient[], learningRate: number): void {
    const rate = correctedRate(learningRate, ++this.steps);
    for (const { weights, values, rows = Int32Array.of(0) } of gradients) {
      const { means, squares } = getOrCreate(this.moments, weights, () => ({
        means: new Float32Array(weights.length),
        squares: new Float32Array(weights.length),
      }));
      const width = values.length / rows.length;
      for (let n = 0; n < rows.length; n++) {
        for (let from = n * width, at = rows[n] * width, end = at + width; at < end; from++, at++) {
          const mean = MEAN_DECAY * means[at] + (1 - MEAN_DECAY) * values[from];
          const square = SQUARE_DECAY * squares[at] + (1 - SQUARE_DECAY) * values[from] * values[from];
          means[at] = mean;
          squares[at] = square;
          weights[at] -= (rate * mean) / (Math.sqrt(square) + EPSILON);
        }
      }
    }
  }
}
