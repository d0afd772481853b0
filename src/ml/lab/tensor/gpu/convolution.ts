import * as tf from '@tensorflow/tfjs';
import { fused } from '../ops';
import { product } from '../products';
import { endToEnd } from '../sequences';
import type { Pooled } from '../types';
import { runCells } from './shader';

export function convolveAndPoolOnGpu(
  vectors: tf.Tensor2D,
  taps: tf.Tensor2D,
  sequences: Int32Array[],
  tapCount: number,
): Pooled {
  const projected = product(vectors, taps);
  const { words, starts } = endToEnd(sequences);
  const shape: [number, number] = [sequences.length, projected.shape[1] / tapCount];
  const responseAt = (start: string): string => `
    var response = 0.0;
    for (var tap = 0; tap < min(${tapCount}, starts[row + 1] - starts[row]); tap++) {
      response += projected[(words[starts[row] + ${start} + tap] * ${tapCount} + tap) * width + column];
    }`;
  const winners = runCells({
    inputs: { projected, words, starts },
    shape,
    body: `
      var highest = 0.0;
      var winner = 0;
      for (var start = 0; start <= max(0, starts[row + 1] - starts[row] - ${tapCount}); start++) {
        ${responseAt('start')}
        if (start == 0 || response > highest) { highest = response; winner = start; }
      }
      result[index] = f32(winner);`,
  });
  // One lane owns each column of the gradient, so its sums need no atomics and keep their order.
  const scatter = `
    let filters = width / ${tapCount};
    let tap = column / filters;
    for (var run = 0; run < uniforms.upstreamShape[0]; run++) {
      let cell = run * filters + column % filters;
      let at = starts[run] + i32(winners[cell]) + tap;
      if (at < starts[run + 1]) { result[words[at] * width + column] += upstream[cell]; }
    }`;
  const pooled = fused([projected], [winners], () => ({
    value: runCells({
      inputs: { projected, words, starts, winners },
      shape,
      body: `${responseAt('i32(winners[index])')} result[index] = response;`,
    }),
    gradients: (upstream, [saved]) => [
      runCells(
        { inputs: { upstream, words, starts, winners: saved }, shape: [1, projected.shape[1]], body: scatter },
        tf.fill<tf.Rank.R2>(projected.shape, 0, 'float32'),
      ),
    ],
  }));
  return { pooled, winners };
}
