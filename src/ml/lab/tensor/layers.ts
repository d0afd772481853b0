// Building blocks. Each has a function for its weights' shapes, by name, and one that applies them.
import * as tf from '@tensorflow/tfjs';
import { sum } from '../../../shared/collections';
import { scratch } from '../../kernels/heap';
import { isOnGpu } from './gpu/device';
import { runLstmOnGpu } from './gpu/lstm';
import { runLstm } from './lstm';
import { computed, fused, valuesOf, viewOf } from './ops';
import { countMultiplications, product } from './products';
import { maximumOverRuns, softmaxOverRuns } from './runs';
import type { Layers, Shapes } from './types';

export function denseShapes(name: string, inputs: number, outputs: number): Shapes {
  return { [name]: [inputs, outputs], [`${name}Bias`]: [1, outputs] };
}

export function dense(layers: Layers, name: string, inputs: tf.Tensor2D): tf.Tensor2D {
  return tf.add(product(inputs, layers[name]), layers[`${name}Bias`]);
}

export function lstmShapes(name: string, inputs: number, units: number): Shapes {
  return { ...denseShapes(name, inputs, 4 * units), [`${name}Recurrent`]: [units, 4 * units] };
}

/** `sequences` are lists of rows of `inputs`. */
export function lstm(
  layers: Layers,
  name: string,
  inputs: tf.Tensor2D,
  sequences: Int32Array[],
): ReturnType<typeof runLstm> {
  // A column of ones carries the bias through the product, which spares a pass over the result.
  const projected = product(
    tf.concat([inputs, tf.ones<tf.Rank.R2>([inputs.shape[0], 1])], 1),
    tf.concat([layers[name], layers[`${name}Bias`]], 0),
  );
  countMultiplications(sum(sequences.map(({ length }) => Math.max(0, length - 1))) * layers[`${name}Recurrent`].size);
  return (isOnGpu() ? runLstmOnGpu : runLstm)(projected, layers[`${name}Recurrent`], sequences);
}

export function attentionShapes(name: string, width: number): Shapes {
  return { ...denseShapes(name, width, width), [`${name}Context`]: [width, 1] };
}

/** A weight for each row: the softmax, within its run, of w · tanh(W·h + b). */
export function attention(
  layers: Layers,
  name: string,
  rows: tf.Tensor2D,
  starts: Int32Array,
  scaleOf?: (length: number) => number,
): tf.Tensor2D {
  return softmaxOverRuns(product(tf.tanh(dense(layers, name, rows)), layers[`${name}Context`]), starts, scaleOf);
}

/** The inner product of each row with the same row of the other. */
export function rowProducts(a: tf.Tensor2D, b: tf.Tensor2D): tf.Tensor2D {
  return tf.sum(tf.mul(a, b), 1, true);
}

export function unitRows(matrix: tf.Tensor2D): tf.Tensor2D {
  return tf.mul(matrix, tf.rsqrt(tf.add(rowProducts(matrix, matrix), 1e-12)));
}

/** Each row's highest value. Unlike `tf.max`, its gradient is one pass. */
export function rowMaxima(matrix: tf.Tensor2D): tf.Tensor2D {
  const [rows, width] = matrix.shape;
  if (isOnGpu()) {
    const starts = new Int32Array(rows + 1).map((_, row) => row * width);
    return maximumOverRuns(tf.reshape(matrix, [rows * width, 1]), starts).pooled;
  }
  const peaks = scratch().ints(rows);
  return fused([matrix], [], () => ({
    value: computed([rows, 1], (highest) => scratch().run('rowMaxima', highest, peaks, viewOf(matrix), rows, width)),
    gradients: (upstream) => [
      computed(matrix.shape, (gradient) => {
        gradient.fill(0);
        valuesOf(upstream).forEach((pull, row) => {
          gradient[row * width + peaks[row]] = pull;
        });
      }),
    ],
  }));
}

/** log(1 + eˣ), from operations that every back end has. */
export function softplus(x: tf.Tensor2D): tf.Tensor2D {
  return tf.neg(tf.log(tf.add(tf.sigmoid(tf.neg(x)), 1e-12)));
}

export function meanCrossEntropy(logits: tf.Tensor2D, answers: number[]): tf.Tensor {
  const [rows, classes] = logits.shape;
  const wanted = new Float32Array(rows * classes);
  for (const [row, answer] of answers.entries()) wanted[row * classes + answer] = 1;
  return tf.losses.softmaxCrossEntropy(tf.tensor2d(wanted, logits.shape), logits);
}
