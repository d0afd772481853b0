import * as tf from '@tensorflow/tfjs';
import { startsOf } from '../../arithmetic';
import { scratch } from '../../kernels/heap';
import { NONE } from '../../numbering';
import { convolveAndPoolOnGpu } from './gpu/convolution';
import { isOnGpu } from './gpu/device';
import { computed, fused, valuesOf, viewOf } from './ops';
import { heldProduct, transposeOf } from './products';
import { endToEnd, type Runs } from './sequences';
import { multiplyValues, picking, sparseProduct, transposed } from './sparse';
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

/** The gradient of the words' products with the taps, as [tap × filter, word]. Only a winning window has any. */
function winningTaps(
  upstream: Float32Array,
  winners: Float32Array,
  { words, starts: runs }: Runs,
  width: number,
  wordCount: number,
): Sparse {
  const sequences = runs.length - 1;
  const filters = winners.length / sequences;
  const starts = new Int32Array(width * filters + 1);
  const columns = scratch().ints(winners.length * width);
  const values = scratch().floats(columns.length);
  // A filter often wins on one word in many reports, and those make one entry.
  const lastEntries = new Int32Array(wordCount).fill(NONE);
  let entries = 0;
  for (let row = 0; row < width * filters; row++) {
    const tap = Math.floor(row / filters);
    for (let sequence = 0, cell = row % filters; sequence < sequences; sequence++, cell += filters) {
      const at = runs[sequence] + (winners[cell] | 0) + tap;
      if (upstream[cell] === 0 || at >= runs[sequence + 1]) continue;
      const word = words[at];
      if (lastEntries[word] >= starts[row]) values[lastEntries[word]] += upstream[cell];
      else {
        lastEntries[word] = entries;
        columns[entries] = word;
        values[entries++] = upstream[cell];
      }
    }
    starts[row + 1] = entries;
  }
  return { starts, columns: columns.subarray(0, entries), values: values.subarray(0, entries) };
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
  const heap = scratch();
  const [wordCount, inputs] = vectors.shape;
  const filters = taps.shape[1] / width;
  const runs = endToEnd(sequences);
  const winners = heap.floats(sequences.length * filters);

  function forward(highest: Float32Array): void {
    const [projected, zeros] = [heldProduct(vectors, taps), new Float32Array(filters)];
    heap.run(
      'poolWindows',
      highest,
      winners,
      projected,
      zeros,
      runs.words,
      runs.starts,
      sequences.length,
      width,
      filters,
    );
  }

  const pooled = fused([vectors, taps], [vectors, taps], () => ({
    value: computed([sequences.length, filters], forward),
    gradients(upstream, [words, weights]) {
      const gradient = winningTaps(valuesOf(upstream), winners, runs, width, wordCount);
      return [
        multiplyValues(transposed(gradient, wordCount), transposeOf(viewOf(weights), width * filters), inputs),
        tf.transpose(multiplyValues(gradient, viewOf(words), inputs)),
      ];
    },
  }));
  return { pooled, winners: tf.tensor2d(winners, pooled.shape) };
}
