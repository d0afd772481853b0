// Operations on a matrix whose rows are the positions of several sequences, laid end to end.
// `starts` says where each sequence's run of rows begins.

import * as tf from '@tensorflow/tfjs';
import { range } from '../../../shared/collections';
import { startsOf } from '../../arithmetic';
import { scratch } from '../../kernels/heap';
import { isOnGpu } from './gpu/device';
import { maximumOverRunsOnGpu } from './gpu/kernels';
import { computed, fused, valuesOf, viewOf } from './ops';
import { picking, type SparseRow, sparseOf, sparseProduct } from './sparse';
import type { Pooled } from './types';

function mapRuns<Value>(starts: Int32Array, map: (start: number, length: number, run: number) => Value): Value[] {
  return range(starts.length - 1).map((run) => map(starts[run], starts[run + 1] - starts[run], run));
}

/** Each column's highest value in each run; zero for an empty run. */
export function maximumOverRuns(matrix: tf.Tensor2D, starts: Int32Array): Pooled {
  if (isOnGpu()) return maximumOverRunsOnGpu(matrix, starts);
  const [, width] = matrix.shape;
  const shape: [number, number] = [starts.length - 1, width];
  const winners = scratch().floats(shape[0] * width);

  function backward(gradient: Float32Array, upstream: Float32Array): void {
    gradient.fill(0);
    mapRuns(starts, (start, length, run) => {
      for (let column = 0, cell = run * width; column < width && length > 0; column++)
        gradient[(start + winners[cell + column]) * width + column] = upstream[cell + column];
    });
  }

  const pooled = fused([matrix], [], () => ({
    value: computed(shape, (highest) =>
      scratch().run('columnMaxima', highest, winners, viewOf(matrix), starts, ...shape),
    ),
    gradients: (upstream) => [computed(matrix.shape, (gradient) => backward(gradient, valuesOf(upstream)))],
  }));
  return { pooled, winners: tf.tensor2d(winners, shape) };
}

export function sumOverRuns(matrix: tf.Tensor2D, starts: Int32Array): tf.Tensor2D {
  const rows = mapRuns(starts, (start, length): SparseRow => range(length).map((n) => [start + n, 1]));
  return sparseProduct(sparseOf(rows), matrix);
}

export function lastOfRuns(matrix: tf.Tensor2D, starts: Int32Array): tf.Tensor2D {
  const rows = mapRuns(starts, (start, length): SparseRow => (length > 0 ? [[start + length - 1, 1]] : []));
  return sparseProduct(sparseOf(rows), matrix);
}

/** The softmax of a column of scores within each run, times `scaleOf` the run's length. */
export function softmaxOverRuns(
  scores: tf.Tensor2D,
  starts: Int32Array,
  scaleOf: (length: number) => number = () => 1,
): tf.Tensor2D {
  const powers = tf.exp(tf.clipByValue(scores, -30, 30));
  const owners = mapRuns(starts, (_, length, run) => range(length).map((): SparseRow => [[run, 1 / scaleOf(length)]]));
  const rows = owners.flat();
  while (rows.length < scores.shape[0]) rows.push([]);
  return tf.div(powers, tf.add(sparseProduct(sparseOf(rows), sumOverRuns(powers, starts)), 1e-15));
}

/** Lays a column out as [sequence, position], with zeros past each sequence's end. */
export function byPosition(column: tf.Tensor2D, starts: Int32Array, positions: number): tf.Tensor2D {
  const filled = new Int32Array((starts.length - 1) * positions);
  mapRuns(starts, (_, length, run) => filled.fill(1, run * positions, run * positions + length));
  const spread = picking(
    new Int32Array(starts[starts.length - 1]).map((_, row) => row),
    startsOf(filled),
  );
  return tf.reshape(sparseProduct(spread, column), [starts.length - 1, positions]);
}
