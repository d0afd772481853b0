import * as tf from '@tensorflow/tfjs';
import { addScaled, startsOf } from '../../arithmetic';
import { isOnGpu } from './gpu/device';
import { multiplySparseOnGpu } from './gpu/kernels';
import { fused, valuesOf } from './ops';
import type { Sparse } from './types';

export type SparseRow = [column: number, value: number][];

export function sparseOf(rows: SparseRow[]): Sparse {
  const starts = startsOf(rows.map(({ length }) => length));
  const columns = new Int32Array(starts[rows.length]);
  const values = new Float32Array(columns.length);
  let entry = 0;
  for (const row of rows) {
    for (const [column, value] of row) {
      columns[entry] = column;
      values[entry++] = value;
    }
  }
  return { starts, columns, values };
}

export function transposed({ starts, columns, values }: Sparse, width: number): Sparse {
  const counts = new Int32Array(width);
  for (const column of columns) counts[column]++;
  const result = { starts: startsOf(counts), columns: new Int32Array(columns.length), values: values.slice() };
  const next = result.starts.slice();
  for (let row = 0; row < starts.length - 1; row++) {
    for (let entry = starts[row]; entry < starts[row + 1]; entry++) {
      const at = next[columns[entry]]++;
      result.columns[at] = row;
      result.values[at] = values[entry];
    }
  }
  return result;
}

export function multiplySparse({ starts, columns, values }: Sparse, dense: Float32Array, width: number): Float32Array {
  const result = new Float32Array((starts.length - 1) * width);
  for (let row = 0; row < starts.length - 1; row++) {
    const start = row * width;
    let entry = starts[row];
    // V8's time goes by the loads and stores, so a pass over the row adds four entries.
    for (; entry + 3 < starts[row + 1]; entry += 4) {
      const a = (columns[entry] * width) | 0;
      const b = (columns[entry + 1] * width) | 0;
      const c = (columns[entry + 2] * width) | 0;
      const d = (columns[entry + 3] * width) | 0;
      const p = values[entry];
      const q = values[entry + 1];
      const r = values[entry + 2];
      const s = values[entry + 3];
      for (let n = 0; n < width; n++) {
        result[(start + n) | 0] +=
          p * dense[(a + n) | 0] + q * dense[(b + n) | 0] + (r * dense[(c + n) | 0] + s * dense[(d + n) | 0]);
      }
    }
    for (; entry < starts[row + 1]; entry++)
      addScaled(result, start, dense, columns[entry] * width, width, values[entry]);
  }
  return result;
}

export function multiply(matrix: Sparse, dense: tf.Tensor2D): tf.Tensor2D {
  if (isOnGpu()) return multiplySparseOnGpu(matrix, dense);
  const [, width] = dense.shape;
  return tf.tensor2d(multiplySparse(matrix, valuesOf(dense), width), [matrix.starts.length - 1, width]);
}

/** Gathers, sums over runs and spreads along a graph's edges are all this one product. */
export function sparseProduct(matrix: Sparse, dense: tf.Tensor2D): tf.Tensor2D {
  return fused([dense], [], () => ({
    value: multiply(matrix, dense),
    gradients: (upstream) => [multiply(transposed(matrix, dense.shape[0]), upstream)],
  }));
}

/** The matrix whose product picks these rows. `starts` groups them into sums; by default each stands alone. */
export function picking(rows: Int32Array, starts?: Int32Array): Sparse {
  const ones = new Float32Array(rows.length).fill(1);
  return { starts: starts ?? startsOf(ones), columns: rows, values: ones };
}

/** `tf.gather`, whose own gradient WebAssembly lacks. */
export function pickRows(dense: tf.Tensor2D, rows: ArrayLike<number>): tf.Tensor2D {
  return sparseProduct(picking(Int32Array.from(rows)), dense);
}
