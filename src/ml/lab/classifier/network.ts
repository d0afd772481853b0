// A network over a report's words, ending in one softmax layer over the people.
import * as tf from '@tensorflow/tfjs';
import type { GpuGradients } from '../tensor/gpu/weights';
import { dense, denseShapes, meanCrossEntropy } from '../tensor/layers';
import type { Parameters } from '../tensor/parameters';
import { type PackedSequences, packSequences, splitRows } from '../tensor/sequences';
import type { Layers, RowChoice, Shapes } from '../tensor/types';
import { dropoutScales, type KeptBits } from './dropout';

/** Where a branch's features came from: for [report, feature], the first of `width` words. */
export interface Origin {
  starts: tf.Tensor2D;
  width: number;
}

export interface Branch {
  /** [report, feature] */
  features: tf.Tensor2D;
  /** Absent where a feature mixes all the words. */
  origin?: Origin;
}

export interface Network {
  /** How many words it reads. */
  positions: number;
  features: number;
  /** All but the word vectors and the last layer. */
  shapes: Shapes;
  /** `layers.words` holds the batch's distinct words, and the sequences are lists of its rows. */
  branches(layers: Layers, sequences: Int32Array[]): Branch[];
  /** The gradients of `lossOf`, fused by hand for the GPU. */
  gpuGradients?(batch: PackedSequences, answers: number[], kept: KeptBits): GpuGradients;
}

export function layerShapes({ shapes, features }: Network, people: number): Shapes {
  return { ...shapes, ...denseShapes('output', features, people) };
}

export interface Batch extends PackedSequences {
  rows: RowChoice;
  forward(layers: Layers, kept?: KeptBits): { branches: Branch[]; logits: tf.Tensor2D };
}

export function batchOf(network: Network, reports: Int32Array[]): Batch {
  const { words, sequences } = packSequences(reports);
  return {
    words,
    sequences,
    rows: { words },
    forward(layers, kept) {
      const branches = network.branches(layers, sequences);
      const features = tf.concat(
        branches.map((branch) => branch.features),
        1,
      );
      const scales = kept && tf.tensor2d(dropoutScales(kept, network.features), features.shape);
      return { branches, logits: dense(layers, 'output', scales ? tf.mul<tf.Tensor2D>(features, scales) : features) };
    },
  };
}

export async function logitsOf(
  network: Network,
  parameters: Parameters,
  reports: Int32Array[],
): Promise<Float32Array[]> {
  const { rows, forward } = batchOf(network, reports);
  const [logits] = await parameters.evaluate((layers) => [forward(layers).logits], rows);
  return splitRows(logits, logits.length / reports.length);
}

export function lossOf({ forward }: Batch, answers: number[], kept?: KeptBits): (layers: Layers) => tf.Tensor {
  return (layers) => meanCrossEntropy(forward(layers, kept).logits, answers);
}
