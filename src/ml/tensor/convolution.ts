import * as tf from '@tensorflow/tfjs';
import { addScaled } from './arithmetic';
import { fused, valuesOf } from './ops';

export interface PooledConvolution {
  /** [sequence, filter]: each filter's highest response. */
  pooled: tf.Tensor2D;
  /** [sequence, filter]: where the window with that response starts. */
  winners: Int32Array;
}

/**
 * A convolution and its maximum over positions, from words already multiplied by the filters.
 * `projected` is [distinct word, tap × filter], so a window's response is a sum of `width` rows.
 * A sequence shorter than the filter has one window, whose missing words count as zero.
 */
export function convolveAndPool(projected: tf.Tensor2D, sequences: Int32Array[], width: number): PooledConvolution {
  const stride = projected.shape[1];
  const filters = stride / width;
  const winners = new Int32Array(sequences.length * filters);

  function forward(): Float32Array {
    const responses = valuesOf(projected);
    const highest = new Float32Array(winners.length).fill(Number.NEGATIVE_INFINITY);
    const response = new Float32Array(filters);
    sequences.forEach((words, sequence) => {
      const row = sequence * filters;
      for (let start = 0; start <= Math.max(0, words.length - width); start++) {
        response.fill(0);
        for (let tap = 0; tap < Math.min(width, words.length); tap++) {
          addScaled(response, 0, responses, words[start + tap] * stride + tap * filters, filters, 1);
        }
        for (let filter = 0; filter < filters; filter++) {
          if (response[filter] > highest[row + filter]) {
            highest[row + filter] = response[filter];
            winners[row + filter] = start;
          }
        }
      }
    });
    return highest;
  }

  function backward(upstream: Float32Array): Float32Array {
    const gradient = new Float32Array(projected.size);
    sequences.forEach((words, sequence) => {
      for (let filter = 0; filter < filters; filter++) {
        const cell = sequence * filters + filter;
        if (upstream[cell] === 0) continue;
        for (let tap = 0; tap < Math.min(width, words.length); tap++) {
          gradient[words[winners[cell] + tap] * stride + tap * filters + filter] += upstream[cell];
        }
      }
    });
    return gradient;
  }

  const pooled = fused([projected], [], () => ({
    value: tf.tensor2d(forward(), [sequences.length, filters]),
    gradients: (upstream) => [tf.tensor2d(backward(valuesOf(upstream)), projected.shape)],
  }));
  return { pooled, winners };
}
