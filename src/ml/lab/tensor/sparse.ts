import type * as tf from '@tensorflow/tfjs';
import { startsOf } from '../../arithmetic';
import { scratch } from '../../kernels/heap';
import { isOnGpu } from './gpu/device';
import { multiplySparseOnGpu } from './gpu/kernels';
import { computed, fused, viewOf } from './ops';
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
  for (let entry = 0; entry < columns.length; entry++) counts[columns[entry]]++;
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

export function multiplyValues({ starts, columns, values }: Sparse, dense: Float32Array, width: number): tf.Tensor2D {
  const rows = starts.length - 1;
  return computed([rows, width], (result) =>
    scratch().run('multiplySparse', result, starts, columns, values, dense, rows, width),
  );
}

function multiply(matrix: Sparse, dense: tf.Tensor2D): tf.Tensor2D {
  return isOnGpu() ? multiplySparseOnGpu(matrix, dense) : multiplyValues(matrix, viewOf(dense), dense.shape[1]);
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
