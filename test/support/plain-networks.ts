// The papers' networks from stock TensorFlow.js operations, one report at a time, to check the fast forms by.
import * as tf from '@tensorflow/tfjs';

const dense = (layers, name, inputs) => tf.add(tf.matMul(inputs, layers[name]), layers[`${name}Bias`]);
const gated = (layers, name, values) => tf.mul(values, tf.sigmoid(tf.tanh(dense(layers, name, values))));

export const attentionOver = (layers, name, rows) =>
  tf.transpose(tf.softmax(tf.transpose(tf.matMul(tf.tanh(dense(layers, name, rows)), layers[`${name}Context`]))));

/** Stock `max` gives a tie's gradient to every winner, and a repeated n-gram ties. */
function columnMaxima(matrix) {
  const [rows] = matrix.shape;
  const winners = tf.oneHot(tf.tensor1d(tf.argMax(matrix, 0).dataSync(), 'int32'), rows + 1).slice([0, 0], [-1, rows]);
  return tf.sum(tf.mul(matrix, tf.transpose(winners)), 0, true);
}

export function plainLstm(layers, name, vectors) {
  // basicLSTMCell orders its gates input, candidate, forget, output.
  const reorder = (matrix) =>
    tf.concat(
      [0, 2, 1, 3].map((gate) => tf.split(matrix, 4, 1)[gate]),
      1,
    );
  const kernel = reorder(tf.concat([layers[name], layers[`${name}Recurrent`]]));
  const bias = tf.reshape(reorder(layers[`${name}Bias`]), [-1]);
  let cell = tf.zeros([1, bias.size / 4]);
  let output = cell;
  return tf.concat(
    tf.split(vectors, vectors.shape[0]).map((vector) => {
      [cell, output] = tf.basicLSTMCell(0, kernel, bias, vector, cell, output);
      return output;
    }),
  );
}

function convolution(layers, kind, width, vectors) {
  const [length, wordWidth] = vectors.shape;
  const padded = tf.pad(vectors, [
    [0, Math.max(0, width - length)],
    [0, 0],
  ]);
  const filter = tf.transpose(tf.reshape(layers[`taps${width}`], [wordWidth, width, -1]), [1, 0, 2]);
  const map = tf.relu(tf.add(tf.conv1d(padded, filter, 1, 'valid'), layers[`taps${width}Bias`]));
  if (kind === 'plain') return columnMaxima(map);
  if (kind === 'channel') return gated(layers, `gate${width}`, columnMaxima(map));
  if (kind === 'spatial')
    return columnMaxima(tf.mul(tf.mul(map, attentionOver(layers, `focus${width}`, map)), map.shape[0]));
  const [query, key, value] = ['Query', 'Key', 'Value'].map((role) => tf.matMul(map, layers[`focus${width}${role}`]));
  return columnMaxima(
    tf.matMul(tf.softmax(tf.div(tf.matMul(query, key, false, true), Math.sqrt(map.shape[1]))), value),
  );
}

export function plainAttenCrnn({ text, sequence, isBidirectional }, positions) {
  return (layers, vectors) => {
    const convolutions = text ? [3, 4, 5].map((width) => convolution(layers, text, width, vectors)) : [];
    const recurrent = [];
    if (sequence && text) {
      const peaks = tf.transpose(tf.max(plainLstm(layers, 'lstm', vectors), 1, true));
      recurrent.push(
        tf.pad(peaks, [
          [0, 0],
          [0, positions - vectors.shape[0]],
        ]),
      );
    } else if (sequence) recurrent.push(columnMaxima(plainLstm(layers, 'lstm', vectors)));
    if (isBidirectional) recurrent.push(columnMaxima(plainLstm(layers, 'backward', tf.reverse(vectors, 0))));
    const attended = recurrent.map((values, n) =>
      sequence === 'channel' ? gated(layers, `sequenceGate${n}`, values) : values,
    );
    return dense(layers, 'output', tf.concat([...convolutions, ...attended], 1));
  };
}

export function plainDbrnnA(layers, vectors) {
  const summaries = Object.entries({ forward: vectors, backward: tf.reverse(vectors, 0) }).flatMap(([name, read]) => {
    const outputs = plainLstm(layers, name, read);
    return [
      tf.sum(tf.mul(outputs, attentionOver(layers, `${name}Focus`, outputs)), 0, true),
      tf.slice(outputs, read.shape[0] - 1, 1),
    ];
  });
  return dense(layers, 'output', tf.relu(dense(layers, 'hidden', tf.concat(summaries, 1))));
}

/** Logits and gradients, on TensorFlow.js's own reference back end. */
export async function plainPass(plainLogits, shapes, weights, batch) {
  const backend = tf.getBackend();
  await tf.setBackend('cpu');
  const names = Object.keys(shapes);
  const result = {};
  tf.tidy(() => {
    const tensors = names.map((name) => tf.tensor2d(weights[name], shapes[name]));
    const logitsOf = (...values) => {
      const layers = Object.fromEntries(names.map((name, n) => [name, values[n]]));
      return tf.concat(
        batch.map(({ words }) => plainLogits(layers, tf.gather(layers.words, tf.tensor1d(words, 'int32')))),
      );
    };
    const answers = tf.oneHot(
      batch.map(({ answer }) => answer),
      shapes.output[1],
    );
    const gradients = tf.grads((...values) => tf.losses.softmaxCrossEntropy(answers, logitsOf(...values)))(tensors);
    result.logits = logitsOf(...tensors).dataSync();
    result.gradients = Object.fromEntries(names.map((name, n) => [name, gradients[n].dataSync()]));
  });
  await tf.setBackend(backend);
  return result;
}
