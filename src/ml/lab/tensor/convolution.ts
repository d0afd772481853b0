import * as tf from '@tensorflow/tfjs';
import { addScaled, startsOf } from '../../arithmetic';
import { convolveAndPoolOnGpu } from './gpu/convolution';
import { isOnGpu } from './gpu/device';
import { fused, tidily, valuesOf } from './ops';
import { scratch } from './scratch';
import { multiply, picking, sparseProduct, transposed } from './sparse';
import type { Pooled, Sparse } from './types';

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

/** Written out for three to five taps, because a loop over the taps takes half as long again. */
function poolSequence(
  responses: Float32Array,
  words: Int32Array,
  width: number,
  highest: Float32Array,
  winners: Int32Array,
): void {
  const filters = highest.length;
  const at = (start: number, tap: number): number =>
    (tap < width ? (words[start + tap] * width + tap) * filters : 0) | 0;
  if (words.length < width) {
    highest.fill(0);
    for (const tap of words.keys()) addScaled(highest, 0, responses, at(0, tap), filters, 1);
  }
  for (let start = 0; start + width <= words.length; start++) {
    const [a, b, c, d, e] = [at(start, 0), at(start, 1), at(start, 2), at(start, 3), at(start, 4)];
    for (let filter = 0; filter < filters; filter++) {
      let response = responses[(a + filter) | 0] + responses[(b + filter) | 0] + responses[(c + filter) | 0];
      if (width > 3) response += responses[(d + filter) | 0];
      if (width > 4) response += responses[(e + filter) | 0];
      if (response > highest[filter]) {
        highest[filter] = response;
        winners[filter] = start;
      }
    }
  }
}

/** The gradient of the words' products with the taps, as [tap × filter, word]. Only a winning window has any. */
function winningTaps(
  upstream: Float32Array,
  winners: Int32Array,
  sequences: Int32Array[],
  width: number,
  wordCount: number,
): Sparse {
  const filters = winners.length / sequences.length;
  const starts = new Int32Array(width * filters + 1);
  const columns = new Int32Array(winners.length * width);
  const values = new Float32Array(columns.length);
  // A word often wins a filter in several reports, and then has one entry.
  const entryOf = new Int32Array(wordCount).fill(-1);
  let entries = 0;
  for (let row = 0; row < width * filters; row++) {
    const tap = Math.floor(row / filters);
    for (let sequence = 0, cell = row % filters; sequence < sequences.length; sequence++, cell += filters) {
      if (upstream[cell] === 0 || tap >= sequences[sequence].length) continue;
      const word = sequences[sequence][winners[cell] + tap];
      if (entryOf[word] < starts[row]) entryOf[word] = entries++;
      columns[entryOf[word]] = word;
      values[entryOf[word]] += upstream[cell];
    }
    starts[row + 1] = entries;
  }
  return { starts, columns: columns.subarray(0, entries), values: values.subarray(0, entries) };
}

function filledOut({ starts, columns, values }: Sparse, width: number): tf.Tensor2D {
  const rows = starts.length - 1;
  const cells = scratch(rows * width).fill(0);
  for (let row = 0; row < rows; row++)
    for (let entry = starts[row]; entry < starts[row + 1]; entry++) cells[row * width + columns[entry]] = values[entry];
  return tf.tensor2d(cells, [rows, width]);
}

/**
 * The maximum of `convolve` over each sequence, without ever holding the responses.
 * `vectors` is [distinct word, input], and `taps` is [input, tap × filter].
 */
export function convolveAndPool(
  vectors: tf.Tensor2D,
  taps: tf.Tensor2D,
  sequences: Int32Array[],
  width: number,
): Pooled {
  if (isOnGpu()) return convolveAndPoolOnGpu(vectors, taps, sequences, width);
  const filters = taps.shape[1] / width;
  const winners = new Int32Array(sequences.length * filters);

  function forward(): Float32Array {
    const responses = tidily(() => valuesOf(tf.matMul(vectors, taps)));
    const highest = new Float32Array(winners.length).fill(Number.NEGATIVE_INFINITY);
    sequences.forEach((words, sequence) => {
      const cells = [sequence * filters, (sequence + 1) * filters];
      poolSequence(responses, words, width, highest.subarray(...cells), winners.subarray(...cells));
    });
    return highest;
  }

  const pooled = fused([vectors, taps], [vectors, taps], () => ({
    value: tf.tensor2d(forward(), [sequences.length, filters]),
    gradients(upstream, [words, weights]) {
      const gradient = winningTaps(valuesOf(upstream), winners, sequences, width, words.shape[0]);
      // About one cell in fifteen is filled. Native TensorFlow multiplies them all faster than a loop does those.
      if (tf.getBackend() === 'tensorflow') {
        const cells = filledOut(gradient, words.shape[0]);
        return [tf.matMul(cells, weights, true, true), tf.matMul(words, cells, true, true)];
      }
      return [
        multiply(transposed(gradient, words.shape[0]), tf.transpose(weights)),
        tf.transpose(multiply(gradient, words)),
      ];
    },
  }));
  return { pooled, winners: tf.tensor2d(new Float32Array(winners), pooled.shape) };
}
