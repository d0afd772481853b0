import fc from 'fast-check';
import { expect, test } from 'vitest';
import { xorshiftSeed } from '../../src/ml/kernels/signatures';
import { attenCrnn } from '../../src/ml/lab/atten-crnn/network';
import { dropoutScales, keptBits } from '../../src/ml/lab/classifier/dropout';
import { batchOf, layerShapes, lossOf } from '../../src/ml/lab/classifier/network';
import { startBackend } from '../../src/ml/lab/tensor/backends';
import { readBack } from '../../src/ml/lab/tensor/gpu/device';
import { runProduct } from '../../src/ml/lab/tensor/gpu/product';
import { Parameters } from '../../src/ml/lab/tensor/parameters';
import { seededRandom, uniformArray } from '../../src/ml/random';
import { mapValues, mean, range, sum } from '../../src/shared/collections';
import { startOrSkip } from '../support/backends';
import { runtime } from '../support/history';
import { copied, expectClose, fusedGradients, largestOf, someWeights } from '../support/tensors';

test.for([true, false])(
  'a product is right across tiles and slices, with inner fastest: %s',
  async (isInnerFastest, { skip }) => {
    await startOrSkip('webgpu', skip);
    const side = fc.integer({ min: 1, max: 140 });
    await fc.assert(
      fc.asyncProperty(side, side, fc.integer({ min: 1, max: 70 }), async (rows, columns, inner) => {
        const random = seededRandom(rows);
        const [a, b] = [rows, columns].map((count) => uniformArray(count * inner, 1, random));
        const [result] = await readBack(() => [
          runProduct({
            inputs: { a, b },
            shape: [rows, columns],
            inner,
            left: { cell: 'a[row * uniforms.inner + inner]', isInnerFastest },
            right: { cell: 'b[column * uniforms.inner + inner]', isInnerFastest: !isInnerFastest },
          }),
        ]);
        const cell = (n) =>
          sum(range(inner).map((k) => a[Math.floor(n / columns) * inner + k] * b[(n % columns) * inner + k]));
        expectClose(result, range(rows * columns).map(cell), 1e-4);
      }),
      {
        seed: 1,
        numRuns: 8,
        examples: [
          [65, 3, 1601],
          [64, 128, 16],
        ],
      },
    );
  },
);

test('the fused step has the gradients of the CPU where units, features and people outnumber the lanes', async ({
  skip,
}) => {
  const network = attenCrnn(
    { text: 'channel', sequence: 'plain' },
    { wordWidth: 9, filters: 7, units: 260, positions: 250 },
  );
  const shapes = { words: [20, 9], ...layerShapes(network, 300) };
  const weights = mapValues(someWeights(shapes), (values) => values.map((value) => value / 4));
  const random = seededRandom(2);
  const reports = [6, 0, 9, 2, 4].map((length) => new Int32Array(length).map(() => 20 * random()));
  const [batch, answers] = [batchOf(network, reports), [0, 299, 7, 256, 7]];
  const kept = keptBits(
    reports.map(() => xorshiftSeed(random)),
    network.features,
  );
  await startBackend('wasm', runtime);
  const expected = copied(await new Parameters(shapes, weights).gradients(lossOf(batch, answers, kept), batch.rows));

  await startOrSkip('webgpu', skip);
  const actual = await fusedGradients(network.gpuGradients(batch, answers, kept), shapes, weights);
  for (const [layer, values] of Object.entries(expected)) expectClose(actual[layer], values, 2e-3 * largestOf(values));
});

test('dropout doubles about half the features, drops the rest, and differs from report to report', () => {
  const random = seededRandom(3);
  const scales = [...dropoutScales(keptBits([xorshiftSeed(random), xorshiftSeed(random)], 650), 650)];
  expect(new Set(scales)).toEqual(new Set([0, 2]));
  expect(Math.abs(mean(scales) - 1)).toBeLessThan(0.1);
  expect(scales.slice(0, 650)).not.toEqual(scales.slice(650));
});
