import { sum } from '../shared/collections';

// The two loops below are unrolled by hand, because V8 does not do it.

export function dot(a: Float32Array, aStart: number, b: Float32Array, bStart: number, length: number): number {
  let even = 0;
  let odd = 0;
  let i = aStart;
  let j = bStart;
  for (const end = aStart + length - 3; i < end; i += 4, j += 4) {
    even += a[i] * b[j] + a[i + 2] * b[j + 2];
    odd += a[i + 1] * b[j + 1] + a[i + 3] * b[j + 3];
  }
  for (; i < aStart + length; i++, j++) even += a[i] * b[j];
  return even + odd;
}

/** target += scale × source, over a stretch of each. */
export function addScaled(
  target: Float32Array,
  targetStart: number,
  source: Float32Array,
  sourceStart: number,
  length: number,
  scale: number,
): void {
  let i = targetStart;
  let j = sourceStart;
  for (const end = targetStart + length - 3; i < end; i += 4, j += 4) {
    target[i] += scale * source[j];
    target[i + 1] += scale * source[j + 1];
    target[i + 2] += scale * source[j + 2];
    target[i + 3] += scale * source[j + 3];
  }
  for (; i < targetStart + length; i++, j++) target[i] += scale * source[j];
}

/** Takes the mean row from every row, in place. */
export function centreRows(matrix: Float32Array, width: number): void {
  const mean = new Float32Array(width);
  for (let row = 0; row < matrix.length; row += width) addScaled(mean, 0, matrix, row, width, width / matrix.length);
  for (let row = 0; row < matrix.length; row += width) addScaled(matrix, row, mean, 0, width, -1);
}

/** A cell, less the mean of its row. */
export function centredCell(matrix: Float32Array, width: number, row: number, column: number): number {
  return matrix[row * width + column] - sum(matrix.subarray(row * width, (row + 1) * width)) / width;
}

/** Where each run begins if runs of these lengths are laid end to end, and last where they all end. */
export function startsOf(lengths: ArrayLike<number>): Int32Array {
  const starts = new Int32Array(lengths.length + 1);
  for (let n = 0; n < lengths.length; n++) starts[n + 1] = starts[n] + lengths[n];
  return starts;
}

export function joinRows(rows: ArrayLike<number>[]): Float32Array {
  const matrix = new Float32Array(rows.length * (rows[0]?.length ?? 0));
  for (const [n, row] of rows.entries()) matrix.set(row, n * row.length);
  return matrix;
}
