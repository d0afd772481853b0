// The LSTM on the CPU. Its rows go by time, and within a step longest sequence first, so a step is one product.
import type * as tf from '@tensorflow/tfjs';
import { startsOf } from '../../arithmetic';
import { scratch } from '../../kernels/heap';
import { computed, fused, held, tensorOf, viewOf } from './ops';
import { multiplierBy, transposeOf } from './products';

/**
 * Runs an LSTM and gives [position, unit], in a run for each sequence, and a last row of zeros so
 * that it is never empty. `projected` is [distinct word, 4 × unit]: the inputs times their weights, plus the bias.
 */
export function runLstm(
  projected: tf.Tensor2D,
  recurrent: tf.Tensor2D,
  sequences: Int32Array[],
): { outputs: tf.Tensor2D; starts: Int32Array } {
  const heap = scratch();
  const starts = startsOf(sequences.map(({ length }) => length));
  const rows = starts[sequences.length];
  const [units] = recurrent.shape;
  const order = [...sequences.keys()].sort((a, b) => sequences[b].length - sequences[a].length);
  const running = new Int32Array(sequences[order[0]].length);
  for (const { length } of sequences) for (let time = 0; time < length; time++) running[time]++;
  const firstRows = startsOf(running);
  const [words, positions] = [heap.ints(rows), heap.ints(rows)];
  order.forEach((sequence, slot) => {
    sequences[sequence].forEach((word, time) => {
      words[firstRows[time] + slot] = word;
      positions[firstRows[time] + slot] = starts[sequence] + time;
    });
  });

  const [gates, cells, outputsBefore] = [4, 1, 1].map((width) => heap.floats(rows * width * units));
  const perSequence = (): Float32Array => heap.floats(sequences.length * units).fill(0);
  const zeros = perSequence();
  const stepOf = (values: Float32Array, time: number, width = units): Float32Array =>
    values.subarray(firstRows[time] * width, firstRows[time + 1] * width);
  const cellsBefore = (time: number): Float32Array => (time > 0 ? stepOf(cells, time - 1) : zeros);

  function forward(result: Float32Array): void {
    const [inputs, recur, outputs] = [
      held(projected),
      multiplierBy(viewOf(recurrent), 4 * units, running[0]),
      perSequence(),
    ];
    const carried = heap.floats(4 * outputs.length).fill(0);
    result.fill(0, rows * units);
    running.forEach((count, time) => {
      const [before, first] = [outputs.subarray(0, count * units), firstRows[time]];
      stepOf(outputsBefore, time).set(before);
      if (time > 0) recur(carried.subarray(0, 4 * before.length), before);
      const written = [stepOf(gates, time, 4 * units), stepOf(cells, time), outputs, result] as const;
      const read = [carried, cellsBefore(time), inputs, words.subarray(first)] as const;
      heap.run('lstmForward', ...written, positions.subarray(first), ...read, count, units);
    });
  }

  function backward(upstream: Float32Array, weights: tf.Tensor2D): tf.Tensor2D[] {
    const [outputGradients, cellGradients, recur] = [
      perSequence(),
      perSequence(),
      multiplierBy(transposeOf(viewOf(weights), 4 * units), units, running[0]),
    ];
    const byWord = heap.floats(projected.size).fill(0);
    for (let time = running.length - 1; time >= 0; time--) {
      const [step, count] = [stepOf(gates, time, 4 * units), running[time]];
      const states = [cellGradients, outputGradients, stepOf(cells, time), cellsBefore(time)] as const;
      heap.run('lstmBackward', step, ...states, upstream, positions.subarray(firstRows[time]), count, units);
      heap.run('addToRows', byWord, step, words.subarray(firstRows[time]), count, 4 * units, 1);
      if (time > 0) recur(outputGradients.subarray(0, count * units), step);
    }
    return [
      tensorOf(byWord, projected.shape),
      computed(weights.shape, (result) => multiplierBy(gates, 4 * units, units)(result, outputsBefore, true)),
    ];
  }

  const outputs = fused([projected, recurrent], [recurrent], () => ({
    value: computed([rows + 1, units], forward),
    gradients: (upstream, [saved]) => backward(held(upstream), saved),
  }));
  return { outputs, starts };
}
