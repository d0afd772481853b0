import * as tf from '@tensorflow/tfjs';
import { range } from '../../../shared/collections';
import type { Model } from '../../model';
import { againstRandomBugs, embeddingModel, type Matcher, rowsOf } from '../graph/embedding';
import { dense, denseShapes, softplus } from '../tensor/layers';
import { pickRows } from '../tensor/sparse';
import type { Layers } from '../tensor/types';

const NEGATIVES = 4;

/** The logit for each row's pair. Half of a vector feeds the product, and half the MLP. */
export function pairLogits(layers: Layers, people: tf.Tensor2D, bugs: tf.Tensor2D): tf.Tensor2D {
  const [[personFactors, personInputs], [bugFactors, bugInputs]] = [people, bugs].map((vectors) =>
    tf.split<tf.Tensor2D>(vectors, 2, 1),
  );
  const first = tf.relu<tf.Tensor2D>(dense(layers, 'first', tf.concat([personInputs, bugInputs], 1)));
  const second = tf.relu<tf.Tensor2D>(dense(layers, 'second', first));
  return dense(layers, 'last', tf.concat([tf.mul<tf.Tensor2D>(personFactors, bugFactors), second], 1));
}

export const matcher: Matcher = {
  shapes(width) {
    const [half, quarter] = [width / 2, Math.ceil(width / 4)];
    return {
      ...denseShapes('first', width, half),
      ...denseShapes('second', half, quarter),
      ...denseShapes('last', half + quarter, 1),
    };
  },
  table(layers, people, bugs) {
    const [[columns], [rows]] = [people.shape, bugs.shape];
    const cells = range(rows * columns);
    const logits = pairLogits(
      layers,
      pickRows(
        people,
        cells.map((cell) => cell % columns),
      ),
      pickRows(
        bugs,
        cells.map((cell) => Math.floor(cell / columns)),
      ),
    );
    return tf.reshape(logits, [rows, columns]);
  },
};

export const model: Model = embeddingModel(
  (graph, { random }) => ({
    shapes: { nodes: [graph.nodes, 2 * graph.width], ...matcher.shapes(2 * graph.width) },
    triples: () => againstRandomBugs(graph, NEGATIVES, random),
    embed: ({ nodes }) => nodes,
    loss(layers, vectors, batch) {
      const [people, liked, disliked] = rowsOf(vectors, batch);
      // A fix comes once with each of its negatives, and must count once in all.
      const ofFixes = tf.div(softplus(tf.neg(pairLogits(layers, people, liked))), NEGATIVES);
      return tf.mean(tf.add(ofFixes, softplus(pairLogits(layers, people, disliked))));
    },
  }),
  matcher,
);
