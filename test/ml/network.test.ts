import * as tf from '@tensorflow/tfjs';
import fc from 'fast-check';
import { beforeEach, describe, expect, test } from 'vitest';
import { attribute } from '../../src/ml/models/atten-crnn/heatmap';
import { featureCount, gradientsOf, infer, layerShapes, toLayers } from '../../src/ml/models/atten-crnn/network';
import { seededRandom, uniformArray } from '../../src/ml/random';
import { sum } from '../../src/shared/collections';
import { BACKENDS, startOrSkip } from '../support/backends';

const VOCABULARY = 9;
const sizes = { wordWidth: 6, filterWidths: [3, 4, 5], filters: 4, units: 5, positions: 12, people: 3 };
const shapes = { words: [VOCABULARY, sizes.wordWidth], ...layerShapes(sizes) };
const random = seededRandom(5);
const weights = Object.fromEntries(
  Object.entries(shapes).map(([name, [rows, columns]]) => [name, uniformArray(rows * columns, 0.8, random)]),
);
const report = (minLength) =>
  fc
    .array(fc.nat(VOCABULARY - 1), { minLength, maxLength: sizes.positions, size: 'max' })
    .map((words) => Int32Array.from(words));
const PROPERTY = { seed: 1, numRuns: 12 };

/** The paper's network from stock operations, one report at a time. */
function plainLogits(tensors, words) {
  const vectors = tf.gather(tensors.words, tf.tensor1d(words, 'int32'));
  const text = sizes.filterWidths.map((width) => {
    const padded = tf.pad(vectors, [
      [0, Math.max(0, width - words.length)],
      [0, 0],
    ]);
    const filter = tf.transpose(
      tf.reshape(tensors[`taps${width}`], [sizes.wordWidth, width, sizes.filters]),
      [1, 0, 2],
    );
    const responses = tf.relu(tf.add(tf.conv1d(padded, filter, 1, 'valid'), tensors[`tapsBias${width}`]));
    // Stock `max` gives a tie's gradient to every winner, and a repeated n-gram ties.
    const pooled = tf.sum(
      tf.mul(
        responses,
        tf.transpose(
          tf
            .oneHot(tf.tensor1d(tf.argMax(responses, 0).dataSync(), 'int32'), responses.shape[0] + 1)
            .slice([0, 0], [-1, responses.shape[0]]),
        ),
      ),
      0,
      true,
    );
    return tf.mul(
      pooled,
      tf.sigmoid(tf.tanh(tf.add(tf.matMul(pooled, tensors[`gate${width}`]), tensors[`gateBias${width}`]))),
    );
  });
  // basicLSTMCell orders its gates input, candidate, forget, output.
  const reorder = (matrix) =>
    tf.concat(
      [0, 2, 1, 3].map((gate) => tf.split(matrix, 4, 1)[gate]),
      1,
    );
  const kernel = reorder(tf.concat([tensors.lstmInput, tensors.lstmRecurrent]));
  const bias = tf.reshape(reorder(tensors.lstmBias), [-1]);
  let [cell, output] = [tf.zeros([1, sizes.units]), tf.zeros([1, sizes.units])];
  const steps = Array.from(words, (_, position) => {
    const vector = tf.slice(vectors, position, 1);
    [cell, output] = tf.basicLSTMCell(0, kernel, bias, vector, cell, output);
    return tf.max(output, 1, true);
  });
  const features = tf.concat(
    [
      ...text,
      tf.pad(tf.concat(steps, 1), [
        [0, 0],
        [0, sizes.positions - words.length],
      ]),
    ],
    1,
  );
  return tf.add(tf.matMul(features, tensors.output), tensors.outputBias);
}

async function plainPass(batch) {
  const backend = tf.getBackend();
  await tf.setBackend('cpu');
  const names = Object.keys(shapes);
  const tensors = names.map((name) => tf.tensor2d(weights[name], shapes[name]));
  const logitsOf = (...values) =>
    tf.concat(
      batch.map(({ words }) => plainLogits(Object.fromEntries(names.map((name, n) => [name, values[n]])), words)),
    );
  const answers = tf.oneHot(
    batch.map(({ answer }) => answer),
    sizes.people,
  );
  const gradients = tf.grads((...values) => tf.losses.softmaxCrossEntropy(answers, logitsOf(...values)))(tensors);
  const result = {
    logits: logitsOf(...tensors).dataSync(),
    gradients: new Map(names.map((name, n) => [weights[name], gradients[n].dataSync()])),
  };
  await tf.setBackend(backend);
  return result;
}

function run(reports) {
  const layers = toLayers(sizes, weights);
  const pass = infer(sizes, weights, layers, reports);
  tf.dispose(layers);
  return pass;
}

function expectClose(actual, expected) {
  expect(actual.length).toBe(expected.length);
  expect(Math.max(...Array.from(actual, (value, n) => Math.abs(value - expected[n])))).toBeLessThan(5e-5);
}

describe.each(BACKENDS)('the fast form on %s', (backend) => {
  beforeEach(({ skip }) => startOrSkip(backend, skip));

  test('has the scores and gradients of the plain network', async () => {
    const batches = fc.array(fc.record({ words: report(1), answer: fc.nat(sizes.people - 1) }), {
      minLength: 1,
      maxLength: 4,
    });
    await fc.assert(
      fc.asyncProperty(batches, async (batch) => {
        const plain = await plainPass(batch);
        expectClose(
          run(batch.map(({ words }) => words)).logits.flatMap((row) => [...row]),
          plain.logits,
        );
        const gradients = gradientsOf(
          sizes,
          weights,
          batch,
          new Float32Array(batch.length * featureCount(sizes)).fill(1),
        );
        expect(gradients).toHaveLength(plain.gradients.size);
        for (const { weights: of, values, rows = [0] } of gradients) {
          const dense = new Float32Array(of.length);
          const width = values.length / rows.length;
          for (const [n, row] of rows.entries()) dense.set(values.subarray(n * width, (n + 1) * width), row * width);
          expectClose(dense, plain.gradients.get(of));
        }
      }),
      PROPERTY,
    );
  });

  test('gives a large batch the mean gradient of its halves', () => {
    const batch = fc
      .sample(report(8), { seed: 2, numRuns: 300 })
      .map((words, n) => ({ words, answer: n % sizes.people }));
    const recurrent = (examples) =>
      gradientsOf(sizes, weights, examples, new Float32Array(examples.length * featureCount(sizes)).fill(1)).find(
        (each) => each.weights === weights.lstmRecurrent,
      ).values;
    const [first, second] = [recurrent(batch.slice(0, 150)), recurrent(batch.slice(150))];
    expectClose(
      recurrent(batch),
      first.map((value, n) => (value + second[n]) / 2),
    );
  });

  test('scores a report the same alone and beside longer or shorter ones', () => {
    fc.assert(
      fc.property(fc.array(report(0), { minLength: 2, maxLength: 6 }), (reports) => {
        for (const [n, logits] of run(reports).logits.entries()) expectClose(logits, run([reports[n]]).logits[0]);
      }),
      PROPERTY,
    );
  });

  test("splits a person's centred logit exactly among the words and the bias", () => {
    fc.assert(
      fc.property(report(0), fc.nat(sizes.people - 1), (words, person) => {
        const pass = run([words]);
        const { shares, bias } = attribute(sizes, weights, pass, words.length, person);
        expect(sum(shares) + bias).toBeCloseTo(pass.logits[0][person] - sum(pass.logits[0]) / sizes.people, 4);
      }),
      { ...PROPERTY, numRuns: 40 },
    );
  });

  test('leaves no tensor behind', () => {
    const before = tf.memory().numTensors;
    gradientsOf(
      sizes,
      weights,
      [{ words: Int32Array.of(1, 2, 3), answer: 0 }],
      new Float32Array(featureCount(sizes)).fill(1),
    );
    run([Int32Array.of(4, 5)]);
    expect(tf.memory().numTensors).toBe(before);
  });
});
