import * as tf from '@tensorflow/tfjs';
import type { Model } from '../../model';
import { normalisedAdjacency } from '../graph/adjacency';
import { againstRandomBugs, bprLoss, embeddingModel, type Graph, type Plan } from '../graph/embedding';
import type { Lesson } from '../published';
import { sparseProduct } from '../tensor/sparse';
import type { Sparse } from '../tensor/types';

export const LAYERS = 3;

/** The mean of the vectors and their successive sums over neighbours. */
export function propagate(adjacency: Sparse, vectors: tf.Tensor2D, layers: number): tf.Tensor2D {
  let [layer, total] = [vectors, vectors];
  for (let n = 0; n < layers; n++) {
    layer = sparseProduct(adjacency, layer);
    total = tf.add(total, layer);
  }
  return tf.div(total, layers + 1);
}

export function lightGcn(graph: Graph, { options, random }: Lesson): Plan {
  const adjacency = normalisedAdjacency(graph.nodes, graph.edges);
  return {
    triples: () => againstRandomBugs(graph, 1, random),
    embed: ({ nodes }) => propagate(adjacency, nodes, options.layers ?? LAYERS),
    loss: bprLoss,
  };
}

export const model: Model = embeddingModel(lightGcn);
