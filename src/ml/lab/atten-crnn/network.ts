import * as tf from '@tensorflow/tfjs';
import { range } from '../../../shared/collections';
import type { Branch, Network } from '../classifier/network';
import { convolve, convolveAndPool } from '../tensor/convolution';
import { attention, attentionShapes, dense, denseShapes, lstm, lstmShapes, rowMaxima } from '../tensor/layers';
import { product } from '../tensor/products';
import { byPosition, maximumOverRuns } from '../tensor/runs';
import type { Layers, Shapes } from '../tensor/types';
import { gpuGradients } from './gpu-step';

/** Atten-CRNN, its baselines and its ablations are all settings of this. */
export interface Architecture {
  /** The convolutions and their attention. */
  text?: 'plain' | 'channel' | 'spatial' | 'self';
  /** The LSTM and its attention. */
  sequence?: 'plain' | 'channel';
  isBidirectional?: boolean;
}

export interface Sizes {
  wordWidth: number;
  filters: number;
  units: number;
  positions: number;
}

const FILTER_WIDTHS = [3, 4, 5];

/** One branch's weights and arithmetic. */
interface Part {
  features: number;
  shapes: Shapes;
  run(layers: Layers, sequences: Int32Array[]): Branch;
}

/** Channel attention: v ⊙ sigmoid(tanh(W·v + b)). */
function gated(part: Part, name: string): Part {
  return {
    ...part,
    shapes: { ...part.shapes, ...denseShapes(name, part.features, part.features) },
    run(layers, sequences) {
      const branch = part.run(layers, sequences);
      return {
        ...branch,
        features: tf.mul(branch.features, tf.sigmoid(tf.tanh(dense(layers, name, branch.features)))),
      };
    },
  };
}

/** One scaled dot-product head within each run. */
function attendToSelf(layers: Layers, name: string, map: tf.Tensor2D, starts: Int32Array): tf.Tensor2D {
  const lengths = range(starts.length - 1).map((run) => starts[run + 1] - starts[run]);
  const [queries, keys, values] = ['Query', 'Key', 'Value']
    .map((role) => product(map, layers[name + role]))
    // TensorFlow.js has no gradient for a split into one.
    .map((rows) => (lengths.length > 1 ? tf.split<tf.Tensor2D>(rows, lengths) : [rows]));
  const mixed = queries.map((query, run) => {
    const affinities = tf.div<tf.Tensor2D>(product(query, tf.transpose(keys[run])), Math.sqrt(map.shape[1]));
    return product(tf.softmax(affinities), values[run]);
  });
  return tf.concat(mixed);
}

function convolution(kind: Architecture['text'], width: number, { wordWidth, filters }: Sizes): Part {
  const [taps, bias, focus] = [`taps${width}`, `taps${width}Bias`, `focus${width}`];
  const square: Shapes[string] = [filters, filters];
  const part: Part = {
    features: filters,
    shapes: {
      [taps]: [wordWidth, width * filters],
      [bias]: [1, filters],
      ...(kind === 'spatial' && attentionShapes(focus, filters)),
      ...(kind === 'self' && { [`${focus}Query`]: square, [`${focus}Key`]: square, [`${focus}Value`]: square }),
    },
    run(layers, sequences) {
      const activate = (responses: tf.Tensor2D): tf.Tensor2D => tf.relu<tf.Tensor2D>(tf.add(responses, layers[bias]));
      if (kind === 'plain' || kind === 'channel') {
        const { pooled, winners } = convolveAndPool(layers.words, layers[taps], sequences, width);
        return { features: activate(pooled), origin: { starts: winners, width } };
      }
      const { responses, starts } = convolve(product(layers.words, layers[taps]), sequences, width);
      const map = activate(responses);
      if (kind === 'self')
        return { features: maximumOverRuns(attendToSelf(layers, focus, map, starts), starts).pooled };
      // The weights average one, so that a long report's features are no fainter than a short one's.
      const weights = attention(layers, focus, map, starts, (length) => length);
      const { pooled, winners } = maximumOverRuns(tf.mul(map, weights), starts);
      return { features: pooled, origin: { starts: winners, width } };
    },
  };
  return kind === 'channel' ? gated(part, `gate${width}`) : part;
}

/** Beside convolutions, as the paper has it: the highest output of each step. */
function stepMaxima({ wordWidth, units, positions }: Sizes): Part {
  return {
    features: positions,
    shapes: lstmShapes('lstm', wordWidth, units),
    run(layers, sequences) {
      const { outputs, starts } = lstm(layers, 'lstm', layers.words, sequences);
      const places = tf.tile<tf.Tensor2D>(tf.tensor2d([range(positions)]), [sequences.length, 1]);
      return { features: byPosition(rowMaxima(outputs), starts, positions), origin: { starts: places, width: 1 } };
    },
  };
}

/** Alone, one number a step could not tell words apart. So each unit keeps its highest output. */
function unitMaxima(name: 'lstm' | 'backward', { wordWidth, units }: Sizes): Part {
  return {
    features: units,
    shapes: lstmShapes(name, wordWidth, units),
    run(layers, sequences) {
      const isBackward = name === 'backward';
      const read = isBackward ? sequences.map((words) => words.toReversed()) : sequences;
      const { outputs, starts } = lstm(layers, name, layers.words, read);
      const { pooled, winners } = maximumOverRuns(outputs, starts);
      const lasts = tf.tensor2d(sequences.map(({ length }) => [length - 1]));
      return { features: pooled, origin: { starts: isBackward ? tf.sub(lasts, winners) : winners, width: 1 } };
    },
  };
}

export function attenCrnn({ text, sequence, isBidirectional }: Architecture, sizes: Sizes): Network {
  const directions = isBidirectional ? (['lstm', 'backward'] as const) : (['lstm'] as const);
  const recurrent = !sequence ? [] : text ? [stepMaxima(sizes)] : directions.map((name) => unitMaxima(name, sizes));
  const parts = [
    ...(text ? FILTER_WIDTHS.map((width) => convolution(text, width, sizes)) : []),
    ...recurrent.map((part, n) => (sequence === 'channel' ? gated(part, `sequenceGate${n}`) : part)),
  ];
  return {
    positions: sizes.positions,
    features: parts.reduce((total, { features }) => total + features, 0),
    shapes: Object.assign({}, ...parts.map(({ shapes }) => shapes)),
    branches: (layers, sequences) => parts.map((part) => part.run(layers, sequences)),
    ...(text === 'channel' && sequence === 'plain' && { gpuGradients }),
  };
}
