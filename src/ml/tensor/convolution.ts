import * as tf from '@tensorflow/tfjs';
import { isOnGpu } from './gpu/device';
import { fused, valuesOf } from './ops';
import { maximumOverRuns, type Pooled } from './runs';
import { picking, sparseProduct, startsOf } from './sparse';

/** A sequence shorter than the filter has one window, whose missing words count as zero. */
const windowsIn = (words: Int32Array, width: number): number => Math.max(1, words.length - width + 1);

/**
 * A convolution from words already multiplied by the filters: [window, filter], in a run for each sequence.
 * `projected` is [distinct word, tap × filter], so a window's response is a sum of `width` stretches of it.
 */
export function convolve(
  projected: tf.Tensor2D,
  sequences: Int32Array[],
  width: number,
): { responses: tf.Tensor2D; starts: Int32Array } {
  const starts = startsOf(sequences.map((words) => windowsIn(words, width)));
  const taps = new Int32Array(starts[sequences.length]);
  for (const [n, { length }] of sequences.entries()) taps.fill(Math.min(width, length), starts[n], starts[n + 1]);
  const windows = startsOf(taps);
  const stretches = new Int32Array(windows[taps.length]);
  sequences.forEach((words, n) => {
    for (let window = starts[n]; window < starts[n + 1]; window++) {
      for (let tap = 0; tap < taps[window]; tap++)
        stretches[windows[window] + tap] = words[window - starts[n] + tap] * width + tap;
    }
  });
  const responses = sparseProduct(picking(stretches, windows), tf.reshape(projected, [projected.shape[0] * width, -1]));
  return { responses, starts };
}

/** Written out for five taps, the widest filter, because a loop over taps takes twice as long. */
function poolSequence(
  responses: Float32Array,
  words: Int32Array,
  width: number,
  highest: Float32Array,
  winners: Int32Array,
): void {
  const filters = highest.length;
  const taps = Math.min(width, words.length);
  const at = (start: number, tap: number): number => (tap < taps ? (words[start + tap] * width + tap) * filters : 0);
  for (let start = 0; start < windowsIn(words, width); start++) {
    const a = at(start, 0);
    const b = at(start, 1);
    const c = at(start, 2);
    const d = at(start, 3);
    const e = at(start, 4);
    for (let filter = 0; filter < filters; filter++) {
      let response = taps > 0 ? responses[a + filter] : 0;
      if (taps > 1) response += responses[b + filter];
      if (taps > 2) response += responses[c + filter];
      if (taps > 3) response += responses[d + filter];
      if (taps > 4) response += responses[e + filter];
      if (response > highest[filter]) {
        highest[filter] = response;
        winners[filter] = start;
      }
    }
  }
}

/** The maximum of `convolve` over each sequence. On the CPU it never holds the responses. */
export function convolveAndPool(projected: tf.Tensor2D, sequences: Int32Array[], width: number): Pooled {
  if (isOnGpu()) {
    const { responses, starts } = convolve(projected, sequences, width);
    return maximumOverRuns(responses, starts);
  }
  const stride = projected.shape[1];
  const filters = stride / width;
  const winners = new Int32Array(sequences.length * filters);

  function forward(): Float32Array {
    const responses = valuesOf(projected);
    const highest = new Float32Array(winners.length).fill(Number.NEGATIVE_INFINITY);
    sequences.forEach((words, sequence) => {
      const cells = [sequence * filters, (sequence + 1) * filters];
      poolSequence(responses, words, width, highest.subarray(...cells), winners.subarray(...cells));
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
  return { pooled, winners: tf.tensor2d(Float32Array.from(winners), pooled.shape) };
}
