// Native TensorFlow is handed the scratch heap itself, so a wrong shape or alignment would go unseen or write astray.
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { scratch } from '../../src/ml/kernels/heap';
import { multiplierBy } from '../../src/ml/lab/tensor/products';
import { seededRandom, uniformArray } from '../../src/ml/random';
import { range, sum } from '../../src/shared/collections';
import { startOrSkip } from '../support/backends';
import { expectClose } from '../support/tensors';

const side = fc.integer({ min: 1, max: 9 });
const height = fc.oneof(side, fc.constantFrom(16, 48, 512, 1024), fc.integer({ min: 500, max: 1100 }));
/** The floats before an array. Sixteen leave it aligned. */
const margin = fc.constantFrom(16, 16, 8, 3);

test('a native product of any height and alignment is right, and writes nowhere else', async ({ skip }) => {
  await startOrSkip('native', skip);
  fc.assert(
    fc.property(
      fc.nat(),
      height,
      side,
      side,
      fc.boolean(),
      fc.tuple(margin, margin, margin),
      (seed, tall, narrow, columns, isTransposed, margins) => {
        const [rows, inner] = isTransposed ? [narrow, tall] : [tall, narrow];
        const random = seededRandom(seed);
        scratch().clear();
        const lengths = [rows * inner, inner * columns, rows * columns];
        const padded = lengths.map((length, n) =>
          scratch()
            .floats(margins[n] + length + 160)
            .fill(Number.NaN),
        );
        const [a, b, result] = lengths.map((length, n) => padded[n].subarray(margins[n], margins[n] + length));
        for (const values of [a, b]) values.set(uniformArray(values.length, 1, random));
        const cell = (row, column) =>
          sum(range(inner).map((k) => a[isTransposed ? k * rows + row : row * inner + k] * b[k * columns + column]));
        const expected = range(rows).flatMap((row) => range(columns).map((column) => cell(row, column)));
        multiplierBy(b, columns, Number.POSITIVE_INFINITY)(result, a, isTransposed);
        expectClose(result, expected, 2e-4);
        expect(padded.map((values) => values.filter((value) => !Number.isNaN(value)).length)).toEqual(lengths);
      },
    ),
    { seed: 1, numRuns: 80 },
  );
});
