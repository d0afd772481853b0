import * as tf from '@tensorflow/tfjs';
import fc from 'fast-check';
import { beforeEach, describe, expect, test } from 'vitest';
import { attenCrnn } from '../../src/ml/lab/atten-crnn/network';
import { keptBits } from '../../src/ml/lab/classifier/dropout';
import { attribute } from '../../src/ml/lab/classifier/heatmap';
import { batchOf, layerShapes, logitsOf, lossOf } from '../../src/ml/lab/classifier/network';
import { dbrnnA } from '../../src/ml/lab/dbrnn-a/network';
import { startBackend } from '../../src/ml/lab/tensor/backends';
import { Parameters } from '../../src/ml/lab/tensor/parameters';
import { mapValues, sum } from '../../src/shared/collections';
import { BACKENDS, startOrSkip } from '../support/backends';
import { runtime } from '../support/history';
import { plainAttenCrnn, plainDbrnnA, plainPass } from '../support/plain-networks';
import { copied, expectClose, fusedGradients, largestOf, someWeights } from '../support/tensors';

const [VOCABULARY, PEOPLE] = [9, 3];
const SIZES = { wordWidth: 6, filters: 4, units: 5, positions: 12 };
const PROPERTY = { seed: 1, numRuns: 5 };
const report = (minLength) =>
  fc
    .array(fc.nat(VOCABULARY - 1), { minLength, maxLength: SIZES.positions, size: 'max' })
    .map((words) => Int32Array.from(words));

const ARCHITECTURES = {
  'Atten-CRNN': { text: 'channel', sequence: 'plain' },
  CNN: { text: 'plain' },
  'Atten-Bi-LSTM': { sequence: 'channel', isBidirectional: true },
  'attention on the sequence': { text: 'plain', sequence: 'channel' },
  'spatial attention': { text: 'spatial' },
  'self-attention': { text: 'self' },
};
const NETWORKS = [
  ...Object.entries(ARCHITECTURES).map(([name, architecture]) => ({
    name,
    network: attenCrnn(architecture, SIZES),
    plain: plainAttenCrnn(architecture, SIZES.positions),
  })),
  { name: 'DBRNN-A', network: dbrnnA(SIZES.wordWidth, 4), plain: plainDbrnnA },
];

// A software GPU compiles slowly, and these three reach every kernel.
const isWorthRunning = ({ name, backend }) => backend !== 'webgpu' || /Atten-CRNN|self|DBRNN/.test(name);

describe.each(BACKENDS.flatMap((backend) => NETWORKS.map((each) => ({ ...each, backend }))).filter(isWorthRunning))(
  '$name on $backend',
  ({ name, network, plain, backend }) => {
    const shapes = { words: [VOCABULARY, SIZES.wordWidth], ...layerShapes(network, PEOPLE) };
    const weights = someWeights(shapes);
    let parameters = null;
    beforeEach(async ({ skip }) => {
      await startOrSkip(backend, skip);
      parameters = new Parameters(shapes, weights);
    });

    const differentiated = (batch, answers, dropout) =>
      parameters.gradients(lossOf(batch, answers, dropout), batch.rows);

    const fusedByHand = (...step) => fusedGradients(network.gpuGradients(...step), shapes, weights);

    async function gradientsOf(examples, method = differentiated, dropout = undefined) {
      const batch = batchOf(
        network,
        examples.map(({ words }) => words),
      );
      const gradients = await method(
        batch,
        examples.map(({ answer }) => answer),
        dropout,
      );
      const words = new Float32Array(weights.words.length);
      for (const [n, row] of batch.rows.words.entries())
        words.set(gradients.words.subarray(n * SIZES.wordWidth, (n + 1) * SIZES.wordWidth), row * SIZES.wordWidth);
      return { ...copied(gradients), words };
    }

    test('has the scores and gradients of the plain network', async () => {
      const batches = fc.array(fc.record({ words: report(1), answer: fc.nat(PEOPLE - 1) }), {
        minLength: 1,
        maxLength: 4,
      });
      await fc.assert(
        fc.asyncProperty(batches, async (batch) => {
          const expected = await plainPass(plain, shapes, weights, batch);
          const logits = await logitsOf(
            network,
            parameters,
            batch.map(({ words }) => words),
          );
          expectClose(
            logits.flatMap((row) => [...row]),
            expected.logits,
          );
          const gradients = await gradientsOf(batch);
          for (const layer of Object.keys(shapes)) expectClose(gradients[layer], expected.gradients[layer]);
        }),
        PROPERTY,
      );
    });

    test.runIf(backend === 'webgpu' && network.gpuGradients)('has the same gradients when fused by hand', async () => {
      const batches = fc.array(fc.record({ words: report(0), answer: fc.nat(PEOPLE - 1) }), {
        minLength: 1,
        maxLength: 5,
      });
      await fc.assert(
        fc.asyncProperty(batches, async (batch) => {
          const dropout = keptBits(
            batch.map((_, n) => (0x9e3779b1 * (n + 1)) | 0),
            network.features,
          );
          const expected = await gradientsOf(batch, differentiated, dropout);
          const gradients = await gradientsOf(batch, fusedByHand, dropout);
          for (const layer of Object.keys(shapes)) expectClose(gradients[layer], expected[layer]);
        }),
        { ...PROPERTY, numRuns: 10, examples: [[[{ words: Int32Array.of(), answer: 0 }]]] },
      );
    });

    test.runIf(name === 'Atten-CRNN')('gives a large batch the mean gradient of its halves', async () => {
      const batch = fc.sample(report(8), { seed: 2, numRuns: 300 }).map((words, n) => ({ words, answer: n % PEOPLE }));
      const [whole, first, second] = [
        await gradientsOf(batch),
        await gradientsOf(batch.slice(0, 150)),
        await gradientsOf(batch.slice(150)),
      ];
      for (const layer of Object.keys(shapes))
        expectClose(
          whole[layer],
          first[layer].map((value, n) => (value + second[layer][n]) / 2),
        );
    });

    test('scores a report the same alone and beside longer or shorter ones', async () => {
      await fc.assert(
        fc.asyncProperty(fc.array(report(0), { minLength: 2, maxLength: 5 }), async (reports) => {
          for (const [n, logits] of (await logitsOf(network, parameters, reports)).entries())
            expectClose(logits, (await logitsOf(network, parameters, [reports[n]]))[0]);
        }),
        PROPERTY,
      );
    });

    test('gives calls that overlap each its own scores', async () => {
      const reports = [[Int32Array.of(1, 2, 3)], [Int32Array.of(4, 5)]];
      const overlapping = await Promise.all(reports.map((each) => logitsOf(network, parameters, each)));
      for (const [n, each] of reports.entries())
        expect(overlapping[n]).toEqual(await logitsOf(network, parameters, each));
    });

    test.skipIf(/self|DBRNN/.test(name))(
      "splits a person's centred logit exactly among the words and the bias",
      async () => {
        await fc.assert(
          fc.asyncProperty(report(0), fc.nat(PEOPLE - 1), async (words, person) => {
            const [logits] = await logitsOf(network, parameters, [words]);
            const { shares, bias } = (await attribute(network, parameters, weights, words))(person);
            expect(sum(shares) + bias).toBeCloseTo(logits[person] - sum(logits) / PEOPLE, 4);
          }),
          { ...PROPERTY, numRuns: 12 },
        );
      },
    );

    test('leaves no tensor behind', async () => {
      const work = async () => {
        await gradientsOf([{ words: Int32Array.of(1, 2, 3), answer: 0 }]);
        await attribute(network, parameters, weights, Int32Array.of(4, 5));
        return tf.memory().numTensors;
      };
      expect(await work()).toBe(await work());
    });
  },
);

test('a batch of hundreds of distinct words has on native TensorFlow the gradients that it has on WebAssembly', async ({
  skip,
}) => {
  const [{ network }] = NETWORKS;
  const shapes = { words: [300, SIZES.wordWidth], ...layerShapes(network, PEOPLE) };
  const reports = Array.from({ length: 30 }, (_, n) => new Int32Array(10).map((_, place) => 10 * n + place));
  const batch = batchOf(network, reports);
  const loss = lossOf(
    batch,
    reports.map((_, n) => n % PEOPLE),
  );
  const gradients = () => new Parameters(shapes, someWeights(shapes)).gradients(loss, batch.rows);
  await startBackend('wasm', runtime);
  const expected = copied(await gradients());
  await startOrSkip('native', skip);
  for (const [layer, values] of Object.entries(await gradients())) expectClose(values, expected[layer]);
});

test('a batch large enough for native products has there the gradients that it has on WebAssembly', async ({
  skip,
}) => {
  const sizes = { wordWidth: 100, filters: 8, units: 80, positions: 12 };
  const network = attenCrnn({ sequence: 'channel' }, sizes);
  const shapes = { words: [600, sizes.wordWidth], ...layerShapes(network, PEOPLE) };
  const weights = mapValues(someWeights(shapes), (values) => values.map((value) => value / 4));
  const reports = Array.from({ length: 600 }, (_, n) => Int32Array.of(n));
  const batch = batchOf(network, reports);
  const loss = lossOf(
    batch,
    reports.map((_, n) => n % PEOPLE),
  );
  const gradients = () => new Parameters(shapes, weights).gradients(loss, batch.rows);
  await startBackend('wasm', runtime);
  const expected = copied(await gradients());
  await startOrSkip('native', skip);
  for (const [layer, values] of Object.entries(await gradients()))
    expectClose(values, expected[layer], 1e-3 * largestOf(expected[layer]) + 1e-9);
});

test('a network wide enough for its products to be rounded has the gradients of the plain one, within a thousandth', async () => {
  const sizes = { wordWidth: 21, filters: 17, units: 18, positions: 12 };
  const architecture = ARCHITECTURES['Atten-CRNN'];
  const network = attenCrnn(architecture, sizes);
  const shapes = { words: [5, sizes.wordWidth], ...layerShapes(network, 16) };
  const weights = someWeights(shapes);
  const examples = [
    { words: Int32Array.of(0, 1, 2, 3, 4, 1), answer: 0 },
    { words: Int32Array.of(4, 2), answer: 9 },
  ];
  await startBackend('wasm', runtime);
  const expected = await plainPass(plainAttenCrnn(architecture, sizes.positions), shapes, weights, examples);
  const batch = batchOf(network, [examples[0].words, examples[1].words]);
  const gradients = await new Parameters(shapes, weights).gradients(lossOf(batch, [0, 9]), batch.rows);
  for (const [layer, values] of Object.entries(expected.gradients))
    expectClose(gradients[layer], values, 1e-3 * largestOf(values));
});
