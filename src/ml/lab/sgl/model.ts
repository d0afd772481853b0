import * as tf from '@tensorflow/tfjs';
import { range } from '../../../shared/collections';
import type { Model } from '../../model';
import { normalisedAdjacency } from '../graph/adjacency';
import { embeddingModel } from '../graph/embedding';
import { LAYERS, lightGcn, propagate } from '../lightgcn/model';
import { meanCrossEntropy, unitRows } from '../tensor/layers';
import { product } from '../tensor/products';
import { pickRows } from '../tensor/sparse';
import type { Sparse } from '../tensor/types';

const DROPPED = 0.1;
const TEMPERATURE = 0.2;
const WEIGHT = 0.1;
/** The contrast is quadratic in its nodes. */
const MOST_CONTRASTED = 1024;

/** InfoNCE: each row of one view must pick out the same row of the other, by cosine. */
export function contrast(first: tf.Tensor2D, second: tf.Tensor2D): tf.Tensor {
  const cosines = product(unitRows(first), tf.transpose(unitRows(second)));
  return meanCrossEntropy(tf.div(cosines, TEMPERATURE), range(first.shape[0]));
}

export const model: Model = embeddingModel((graph, lesson) => {
  const plain = lightGcn(graph, lesson);
  let views: Sparse[] = [];
  return {
    ...plain,
    triples() {
      views = range(2).map(() =>
        normalisedAdjacency(
          graph.nodes,
          graph.edges.filter(() => lesson.random() >= DROPPED),
        ),
      );
      return plain.triples();
    },
    loss(layers, vectors, batch) {
      const seen = views.map((view) => propagate(view, layers.nodes, lesson.options.layers ?? LAYERS));
      const [ofPeople, ofBugs] = range(2).map((role) => {
        const nodes = [...new Set(batch.map((triple) => triple[role]))].slice(0, MOST_CONTRASTED);
        return contrast(pickRows(seen[0], nodes), pickRows(seen[1], nodes));
      });
      return tf.add(plain.loss(layers, vectors, batch), tf.mul(WEIGHT, tf.add(ofPeople, ofBugs)));
    },
  };
});
