import { getOrCreate } from '../shared/collections';
import { scratch } from './kernels/heap';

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

/** Weights and moments pass through the kernel's memory in pieces of this many, which stay in the first cache. */
const PIECE = 2048;

export class Adam {
  /** For each piece of the weights, its means and then its squares. */
  private readonly moments = new Map<Float32Array, Float32Array>();
  private steps = 0;

  /** Moves the weights in place. */
  step(gradients: Gradient[], learningRate: number): void {
    const heap = scratch();
    const settings = [correctedRate(learningRate, ++this.steps), MEAN_DECAY, SQUARE_DECAY, EPSILON] as const;
    for (const { weights, values, rows } of gradients) {
      const moments = getOrCreate(this.moments, weights, () => new Float32Array(2 * weights.length));
      const width = rows ? values.length / rows.length : PIECE;
      for (let n = 0; n * width < values.length; n++) {
        const slopes = values.subarray(n * width, (n + 1) * width);
        const start = (rows?.[n] ?? n) * width;
        const end = start + slopes.length;
        heap.borrow(() => {
          const [moved, kept] = [
            heap.hold(weights.subarray(start, end)),
            heap.hold(moments.subarray(2 * start, 2 * end)),
          ];
          heap.run('adam', moved, kept, slopes, slopes.length, ...settings);
          weights.set(moved, start);
          moments.set(kept, 2 * start);
        });
      }
    }
  }
}
