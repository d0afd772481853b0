import * as tf from '@tensorflow/tfjs';
import type { Network } from '../classifier/network';
import { attention, attentionShapes, dense, denseShapes, lstm, lstmShapes } from '../tensor/layers';
import { lastOfRuns, sumOverRuns } from '../tensor/runs';

const DIRECTIONS = ['forward', 'backward'];

/** In each direction an LSTM's attended sum and its last state; then one dense layer. */
export function dbrnnA(wordWidth: number, width: number | undefined): Network {
  const [units, features] = [width ?? 512, width ?? 1000];
  return {
    positions: 50,
    features,
    shapes: Object.assign(
      denseShapes('hidden', 4 * units, features),
      ...DIRECTIONS.flatMap((name) => [lstmShapes(name, wordWidth, units), attentionShapes(`${name}Focus`, units)]),
    ),
    branches(layers, sequences) {
      const summaries = DIRECTIONS.flatMap((name) => {
        const read = name === 'backward' ? sequences.map((words) => words.toReversed()) : sequences;
        const { outputs, starts } = lstm(layers, name, layers.words, read);
        const weights = attention(layers, `${name}Focus`, outputs, starts);
        return [sumOverRuns(tf.mul(outputs, weights), starts), lastOfRuns(outputs, starts)];
      });
      return [{ features: tf.relu(dense(layers, 'hidden', tf.concat(summaries, 1))) }];
    },
  };
}
