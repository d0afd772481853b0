import type * as tf from '@tensorflow/tfjs';
import { fused } from '../ops';
import type { Pooled, Sparse } from '../types';
import { runCells } from './shader';

export function multiplySparseOnGpu({ starts, columns, values }: Sparse, dense: tf.Tensor2D): tf.Tensor2D {
  return runCells({
    inputs: { starts, columns, values, dense },
    shape: [starts.length - 1, dense.shape[1]],
    body: `
      var total = 0.0;
      for (var entry = starts[row]; entry < starts[row + 1]; entry++) {
        total += values[entry] * dense[columns[entry] * width + column];
      }
      result[index] = total;`,
  });
}

export function maximumOverRunsOnGpu(matrix: tf.Tensor2D, starts: Int32Array): Pooled {
  const shape: [number, number] = [starts.length - 1, matrix.shape[1]];
  const winners = runCells({
    inputs: { starts, matrix },
    shape,
    body: `
      var best = starts[row];
      for (var at = best + 1; at < starts[row + 1]; at++) {
        if (matrix[at * width + column] > matrix[best * width + column]) { best = at; }
      }
      result[index] = f32(best - starts[row]);`,
  });
  const pooled = fused([matrix], [winners], () => ({
    value: runCells({
      inputs: { starts, matrix, winners },
      shape,
      body: `
        let best = starts[row] + i32(winners[index]);
        result[index] = select(0.0, matrix[best * width + column], best < starts[row + 1]);`,
    }),
    gradients: (upstream, [saved]) => [
      runCells({
        inputs: { starts, upstream, winners: saved },
        shape: matrix.shape,
        body: `
          let runs = uniforms.upstreamShape[0];
          var run = 0;
          var past = runs + 1;
          while (past - run > 1) {
            let middle = (run + past) / 2;
            if (starts[middle] <= row) { run = middle; } else { past = middle; }
          }
          let cell = run * width + column;
          result[index] = select(0.0, upstream[cell], run < runs && i32(winners[cell]) == row - starts[run]);`,
      }),
    ],
  }));
  return { pooled, winners };
}
