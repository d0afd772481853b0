// Each kernel against a plain loop, at sizes that reach its remainders and its blocks.
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { Adam } from '../../src/ml/adam';
import { startsOf } from '../../src/ml/arithmetic';
import { Heap } from '../../src/ml/kernels/heap';
import { packingRoom, roundedLength } from '../../src/ml/kernels/signatures';
import { seededRandom, uniformArray } from '../../src/ml/random';
import { range, sum } from '../../src/shared/collections';
import { expectClose } from '../support/tensors';

const heap = new Heap();
const size = (max, min = 1) => fc.integer({ min, max });
const table = (rows, columns, cell) => range(rows).flatMap((row) => range(columns).map((column) => cell(row, column)));
const sigmoid = (x) => 1 / (1 + Math.exp(-x));

/** Every array lies among NaNs, which show a stray read in the result and a stray write in themselves. */
function forAll(sizes, check, numRuns = 60) {
  fc.assert(
    fc.property(fc.nat(), ...sizes, (seed, ...values) => {
      const random = seededRandom(seed);
      const margins = [];
      heap.clear();
      const floats = (length, limit = 1) => {
        const padded = heap.floats(length + 48).fill(Number.NaN);
        padded.set(uniformArray(length, limit, random), 8);
        margins.push(padded.subarray(0, 8), padded.subarray(length + 8));
        return padded.subarray(8, length + 8);
      };
      const ints = (length, limit) => Int32Array.from(range(length), () => random() * limit);
      check({ floats, ints }, ...values);
      expect(margins.every((margin) => margin.every(Number.isNaN))).toBe(true);
    }),
    { seed: 1, numRuns },
  );
}

const small = (min) => size(11, min);
const overABlock = fc.oneof(small(1), size(330, 300));

test.for([
  ['multiply', 1e-6],
  ['multiplyRounded', 1e-4],
])('%s is within %f of the lengths of its factors, whatever their scale', ([kernel, tolerance]) =>
  forAll(
    [small(1), fc.oneof(small(0), size(650, 315)), overABlock, fc.boolean(), fc.constantFrom(0, 1e-9, 1, 1e6)],
    ({ floats }, rows, inner, columns, isTransposed, limit) => {
      const [c, a, b] = [floats(rows * columns), floats(rows * inner, limit), floats(inner * columns)];
      // The largest sum that there can be, in one cell.
      const at = (i, k) => (isTransposed ? k * rows + i : i * inner + k);
      for (const k of range(inner)) b[k * columns] = a[at(0, k)];
      const packed = floats(roundedLength(inner, columns), 0);
      heap.run('roundMatrix', packed, b, inner, columns);
      heap.run(
        kernel,
        c,
        a,
        kernel === 'multiply' ? b : packed,
        rows,
        inner,
        columns,
        isTransposed,
        floats(packingRoom(rows, inner), 0),
      );
      const errors = table(rows, columns, (i, j) => {
        let [total, rowSquares, columnSquares] = [0, 0, 0];
        for (let k = 0; k < inner; k++) {
          total += a[at(i, k)] * b[k * columns + j];
          rowSquares += a[at(i, k)] ** 2;
          columnSquares += b[k * columns + j] ** 2;
        }
        return Math.abs(c[i * columns + j] - total) / (Math.sqrt(rowSquares * columnSquares) || 1);
      });
      expect(Math.max(...errors)).toBeLessThan(tolerance);
    },
    25,
  ),
);

test('transpose', () =>
  forAll([small(1), small(1)], ({ floats }, rows, columns) => {
    const [result, matrix] = [floats(rows * columns), floats(rows * columns)];
    heap.run('transpose', result, matrix, rows, columns);
    expect([...result]).toEqual(table(columns, rows, (column, row) => matrix[row * columns + column]));
  }));

test('multiplySparse', () =>
  forAll([small(1), size(70)], ({ floats, ints }, rows, width) => {
    const starts = startsOf(ints(rows, 6));
    const [columns, values] = [ints(starts[rows], 5), floats(starts[rows])];
    const [result, dense] = [floats(rows * width), floats(5 * width)];
    heap.run('multiplySparse', result, starts, columns, values, dense, rows, width);
    const entries = (row) => range(starts[row + 1]).slice(starts[row]);
    const cell = (row, column) => sum(entries(row).map((n) => values[n] * dense[columns[n] * width + column]));
    expectClose(result, table(rows, width, cell));
  }));

test('addToRows', () =>
  forAll([small(0), small(1)], ({ floats, ints }, rows, width) => {
    const [target, source, places] = [floats(3 * width), floats(rows * width), ints(rows, 3)];
    const expected = [...target];
    for (const [n, value] of source.entries())
      expected[places[Math.floor(n / width)] * width + (n % width)] += value / 2;
    heap.run('addToRows', target, source, places, rows, width, 0.5);
    expectClose(target, expected);
  }));

test('lstmForward, from faint inputs to those that saturate the gates', () =>
  forAll([size(3), small(1), fc.constantFrom(0.1, 3, 1e4)], ({ floats, ints }, count, units, limit) => {
    const [recurrent, projected, words] = [floats(count * 4 * units, limit), floats(8 * units, limit), ints(count, 2)];
    const [cells, outputs, result, before] = range(4).map(() => floats(count * units));
    const [gates, positions] = [floats(recurrent.length), Int32Array.from(range(count).reverse())];
    const expected = table(count, 4 * units, (row, at) =>
      (Math.floor(at / units) === 2 ? Math.tanh : sigmoid)(
        recurrent[row * 4 * units + at] + projected[words[row] * 4 * units + at],
      ),
    );
    const gate = (row, kind, unit) => expected[(row * 4 + kind) * units + unit];
    const cell = (row, unit) =>
      gate(row, 1, unit) * before[row * units + unit] + gate(row, 0, unit) * gate(row, 2, unit);
    heap.run(
      'lstmForward',
      gates,
      cells,
      outputs,
      result,
      positions,
      recurrent,
      before,
      projected,
      words,
      count,
      units,
    );
    expectClose(gates, expected, 2e-6);
    expectClose(cells, table(count, units, cell));
    expectClose(
      outputs,
      table(count, units, (row, unit) => gate(row, 3, unit) * Math.tanh(cell(row, unit))),
    );
    expect([...result]).toEqual(table(count, units, (row, unit) => outputs[positions[row] * units + unit]));
  }));

test('lstmBackward has the slopes of finite differences', () =>
  forAll([small(1)], ({ floats }, units) => {
    const [gates, upstream] = [floats(4 * units, 2), floats(2 * units)];
    const [before, cells, cellGradients, outputGradients] = range(4).map(() => floats(units));
    const first = Int32Array.of(0);
    const slopes = range(units).map((unit) => {
      const inputs = [...range(4).map((kind) => gates[kind * units + unit]), before[unit]];
      const loss = ([input, forget, candidate, exposure, earlier]) => {
        const cell = sigmoid(forget) * earlier + sigmoid(input) * Math.tanh(candidate);
        const pull = outputGradients[unit] + upstream[units + unit];
        return cellGradients[unit] * cell + pull * sigmoid(exposure) * Math.tanh(cell);
      };
      return inputs.map((value, n) => (loss(inputs.with(n, value + 1e-7)) - loss(inputs)) / 1e-7);
    });
    heap.run(
      'lstmForward',
      gates,
      cells,
      floats(units),
      floats(units),
      first,
      gates,
      before,
      floats(4 * units, 0),
      first,
      1,
      units,
    );
    heap.run(
      'lstmBackward',
      gates,
      cellGradients,
      outputGradients,
      cells,
      before,
      upstream,
      Int32Array.of(1),
      1,
      units,
    );
    expectClose(
      [...gates, ...cellGradients],
      table(5, units, (kind, unit) => slopes[unit][kind]),
    );
  }));

/** `candidates` gives the values that a cell chooses among. Whole numbers make ties, which the first must win. */
function expectMaxima(highest, winners, rows, columns, candidates) {
  const lists = table(rows, columns, (row, column) => ({ values: candidates(row, column) }));
  expectClose(
    highest,
    lists.map(({ values }) => (values.length > 0 ? Math.max(...values) : 0)),
  );
  expect([...winners]).toEqual(lists.map(({ values }) => Math.max(0, values.indexOf(Math.max(...values)))));
}

function rounded(values) {
  values.set(values.map(Math.round));
  return values;
}

test('poolWindows', () =>
  forAll([size(4), size(5), small(1)], ({ floats, ints }, runs, taps, filters) => {
    const starts = startsOf(ints(runs, 9));
    const [words, projected] = [ints(starts[runs], 4), rounded(floats(4 * taps * filters, 5))];
    const [highest, winners] = [floats(runs * filters), floats(runs * filters)];
    heap.run('poolWindows', highest, winners, projected, floats(filters, 0), words, starts, runs, taps, filters);
    expectMaxima(highest, winners, runs, filters, (run, filter) => {
      const read = [...words.subarray(starts[run], starts[run + 1])];
      return range(Math.max(1, read.length - taps + 1)).map((start) =>
        sum(read.slice(start, start + taps).map((word, tap) => projected[(word * taps + tap) * filters + filter])),
      );
    });
  }));

test('columnMaxima', () =>
  forAll([size(4), small(1)], ({ floats, ints }, runs, width) => {
    const starts = startsOf(ints(runs, 5));
    const [highest, winners, matrix] = [
      floats(runs * width),
      floats(runs * width),
      rounded(floats(starts[runs] * width, 3)),
    ];
    heap.run('columnMaxima', highest, winners, matrix, starts, runs, width);
    expectMaxima(highest, winners, runs, width, (run, column) =>
      range(starts[run + 1] - starts[run]).map((n) => matrix[(starts[run] + n) * width + column]),
    );
  }));

test('rowMaxima', () =>
  forAll([size(4), size(20)], ({ floats }, rows, width) => {
    const [highest, peaks, matrix] = [floats(rows), heap.ints(rows), rounded(floats(rows * width, 6))];
    heap.run('rowMaxima', highest, peaks, matrix, rows, width);
    expectMaxima(highest, peaks, rows, 1, (row) => [...matrix.subarray(row * width, (row + 1) * width)]);
  }));

test("Adam takes Kingma and Ba's steps, and leaves alone the rows that it is not given", () =>
  forAll(
    [fc.oneof(small(1), size(1500, 1400)), fc.boolean()],
    ({ floats }, width, isByRows) => {
      const weights = floats(3 * width).slice();
      const [expected, means, squares] = [[...weights], range(3 * width).fill(0), range(3 * width).fill(0)];
      const [adam, rows] = [new Adam(), isByRows ? Int32Array.of(2, 0) : undefined];
      for (const step of [1, 2, 3]) {
        const values = floats((rows?.length ?? 3) * width);
        adam.step([{ weights, values, rows }], 0.1);
        for (const [n, slope] of values.entries()) {
          const at = rows ? rows[Math.floor(n / width)] * width + (n % width) : n;
          means[at] = 0.9 * means[at] + 0.1 * slope;
          squares[at] = 0.999 * squares[at] + 0.001 * slope ** 2;
          const rate = (0.1 * Math.sqrt(1 - 0.999 ** step)) / (1 - 0.9 ** step);
          expected[at] -= (rate * means[at]) / (Math.sqrt(squares[at]) + 1e-8);
        }
      }
      expectClose(weights, expected);
    },
    15,
  ));

test("learnWords takes word2vec's steps on copies, and leaves the table alone", () =>
  forAll([size(5)], ({ floats }, vectors) => {
    // In a document of two words, each is the other's context. All the noise is word 2.
    const width = 4 * vectors;
    const [shared, room, copies] = [floats(6 * width), floats(7 * width), heap.ints(6).fill(0)];
    const rows = range(6).map((row) => [...shared.subarray(row * width, (row + 1) * width)]);
    const [before, pair] = [[...shared], Int32Array.of(0, 1)];
    const text = [pair, Int32Array.of(0, 2), Int32Array.of(0), 1, Float32Array.of(2, 2, 2)];
    heap.run('learnWords', copies, room, heap.ints(2), shared, 3, width, ...text, Int32Array.of(2), 1, 0.1, 7);
    for (const word of pair) {
      const [context, offered] = [[...rows[1 - word]], [3 + word, 5, 5, 5, 5, 5]];
      const steps = offered.map(
        (row, n) => 0.1 * (Number(n === 0) - sigmoid(sum(context.map((x, at) => x * rows[row][at])))),
      );
      for (const [n, row] of offered.entries()) {
        for (const [at, x] of context.entries()) {
          rows[1 - word][at] += steps[n] * rows[row][at];
          rows[row][at] += steps[n] * x;
        }
      }
    }
    for (const row of [0, 1, 3, 4, 5]) expectClose(new Float32Array(room.buffer, copies[row], width), rows[row]);
    expect([copies[2], [...shared]]).toEqual([0, before]);
  }));

test('mergeWords sums changes at right angles, averages those that agree, and keeps a lone one', () => {
  const shared = heap.floats(16).fill(1);
  const copyOf = (...values) => heap.hold(Float32Array.from(values)).byteOffset;
  const first = [copyOf(3, 1, 1, 1), copyOf(1, 1, 5, 1), 0, 0];
  const second = [copyOf(1, 4, 1, 1), copyOf(1, 1, 5, 1), copyOf(1, 1, 1, 7), 0];
  const copies = heap.hold(Int32Array.of(...first, ...second));
  for (const firstRow of [0, 1]) heap.run('mergeWords', shared, copies, 2, 4, 4, firstRow, 2);
  expect([...shared]).toEqual([3, 4, 1, 1, 1, 1, 5, 1, 1, 1, 1, 7, 1, 1, 1, 1]);
  expect(sum(copies)).toBe(0);
});

test('an array keeps its values, and stays within reach, when the heap grows', () => {
  const growing = new Heap();
  const [result, matrix] = [growing.floats(2), growing.hold(Float32Array.of(1, 2))];
  growing.floats(1e6);
  growing.run('transpose', result, matrix, 1, 2);
  expect([...result]).toEqual([1, 2]);
});
