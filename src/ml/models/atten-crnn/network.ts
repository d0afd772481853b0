import * as tf from '@tensorflow/tfjs';
import { type Random, uniformArray } from '../../random';
import type { Gradient } from '../../tensor/adam';
import { convolveAndPool } from '../../tensor/convolution';
import { lstmStepMaxima } from '../../tensor/lstm';
import { product, tidily, valuesOf } from '../../tensor/ops';
import { gatherRows, packSequences } from '../../tensor/sequences';

export interface Sizes {
  wordWidth: number;
  filterWidths: number[];
  filters: number;
  units: number;
  positions: number;
  people: number;
}

export const PAPER_SIZES: Omit<Sizes, 'people'> = {
  wordWidth: 300,
  filterWidths: [3, 4, 5],
  filters: 150,
  units: 150,
  positions: 200,
};

/** `words` holds the word vectors; the other names are those of `layerShapes`. */
export type Weights = Record<string, Float32Array>;
export type Layers = Record<string, tf.Tensor2D>;

export function featureCount({ filterWidths, filters, positions }: Sizes): number {
  return filterWidths.length * filters + positions;
}

export function layerShapes(sizes: Sizes): Record<string, [number, number]> {
  const { wordWidth, filters, units, people } = sizes;
  const shapes: Record<string, [number, number]> = {
    lstmInput: [wordWidth, 4 * units],
    lstmRecurrent: [units, 4 * units],
    lstmBias: [1, 4 * units],
    output: [featureCount(sizes), people],
    outputBias: [1, people],
  };
  for (const width of sizes.filterWidths) {
    shapes[`taps${width}`] = [wordWidth, width * filters];
    shapes[`tapsBias${width}`] = [1, filters];
    shapes[`gate${width}`] = [filters, filters];
    shapes[`gateBias${width}`] = [1, filters];
  }
  return shapes;
}

export function initialWeights(sizes: Sizes, words: Float32Array, random: Random): Weights {
  const weights: Weights = { words };
  for (const [name, [rows, columns]] of Object.entries(layerShapes(sizes))) {
    weights[name] = uniformArray(rows * columns, name.includes('Bias') ? 0 : Math.sqrt(1 / (rows + columns)), random);
  }
  return weights;
}

export function toLayers(sizes: Sizes, weights: Weights): Layers {
  return Object.fromEntries(
    Object.entries(layerShapes(sizes)).map(([name, shape]) => [name, tf.tensor2d(weights[name], shape)]),
  );
}

export interface Pass {
  logits: tf.Tensor2D;
  /** [report, feature]: the gated filters of each width, then the LSTM's steps. */
  features: tf.Tensor2D;
  /** For each width, where each filter's winning n-gram starts. */
  winners: Int32Array[];
}

function embed(
  sizes: Sizes,
  weights: Weights,
  reports: Int32Array[],
): ReturnType<typeof packSequences> & { vectors: tf.Tensor2D } {
  const packed = packSequences(reports);
  const rows = gatherRows(weights.words, sizes.wordWidth, packed.words);
  return { ...packed, vectors: tf.tensor2d(rows, [packed.words.length, sizes.wordWidth]) };
}

function forward(
  sizes: Sizes,
  layers: Layers,
  vectors: tf.Tensor2D,
  sequences: Int32Array[],
  dropout?: tf.Tensor2D,
): Pass {
  const branches = sizes.filterWidths.map((width) => {
    const { pooled, winners } = convolveAndPool(product(vectors, layers[`taps${width}`]), sequences, width);
    const activations = tf.relu<tf.Tensor2D>(tf.add(pooled, layers[`tapsBias${width}`]));
    const attention = tf.sigmoid(
      tf.tanh(tf.add(product(activations, layers[`gate${width}`]), layers[`gateBias${width}`])),
    );
    return { gated: tf.mul<tf.Tensor2D>(attention, activations), winners };
  });
  // A column of ones carries the bias through the product, which spares a pass over the result.
  const lstmInputs = product(
    tf.concat([vectors, tf.ones<tf.Rank.R2>([vectors.shape[0], 1])], 1),
    tf.concat([layers.lstmInput, layers.lstmBias], 0),
  );
  const steps = lstmStepMaxima(lstmInputs, layers.lstmRecurrent, sequences, sizes.positions);
  const features = tf.concat([...branches.map(({ gated }) => gated), steps], 1);
  const kept = dropout ? tf.mul<tf.Tensor2D>(features, dropout) : features;
  const logits = tf.add<tf.Tensor2D>(product(kept, layers.output), layers.outputBias);
  return { logits, features, winners: branches.map(({ winners }) => winners) };
}

export interface Inference {
  logits: Float32Array[];
  features: Float32Array;
  winners: Int32Array[];
}

/** `layers` are the tensors of `weights`, which a caller keeps between calls. */
export function infer(sizes: Sizes, weights: Weights, layers: Layers, reports: Int32Array[]): Inference {
  return tidily(() => {
    const { vectors, sequences } = embed(sizes, weights, reports);
    const { logits, features, winners } = forward(sizes, layers, vectors, sequences);
    const all = valuesOf(logits);
    const rows = reports.map((_, n) => all.subarray(n * sizes.people, (n + 1) * sizes.people));
    return { logits: rows, features: valuesOf(features), winners };
  });
}

export interface Example {
  words: Int32Array;
  /** The fixer's index among the people. */
  answer: number;
}

/** The gradient of the batch's mean cross-entropy. `dropout` scales [report, feature]. */
export function gradientsOf(sizes: Sizes, weights: Weights, batch: Example[], dropout: Float32Array): Gradient[] {
  return tidily(() => {
    const { vectors, sequences, words } = embed(
      sizes,
      weights,
      batch.map((example) => example.words),
    );
    const layers = toLayers(sizes, weights);
    const answers = tf.oneHot(
      batch.map(({ answer }) => answer),
      sizes.people,
    );
    const mask = tf.tensor2d(dropout, [batch.length, featureCount(sizes)]);
    const loss = (): tf.Tensor =>
      tf.losses.softmaxCrossEntropy(answers, forward(sizes, layers, vectors, sequences, mask).logits);
    const [ofVectors, ...ofLayers] = tf
      .grads(loss)([vectors, ...Object.values(layers)])
      .map(valuesOf);
    return [
      { weights: weights.words, values: ofVectors, rows: words },
      ...Object.keys(layers).map((name, n) => ({ weights: weights[name], values: ofLayers[n] })),
    ];
  });
}
