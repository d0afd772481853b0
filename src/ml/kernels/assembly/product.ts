// The matrix product, blocked as in Goto and van de Geijn: a block of B is packed into panels of eight columns that
// stay in the second cache, and a tile of 4 × 8 sums stays in registers. A larger tile makes V8 spill them.
import { add, madd, rowAt, splat, storeUpTo } from './lanes';

const BLOCK_DEPTH = 320;
const BLOCK_WIDTH = 304;

function pack(panels: usize, b: usize, depth: i32, width: i32, rowWidth: i32): void {
  for (let row = 0; row < depth; row++) {
    let from = rowAt(b, row, rowWidth);
    for (let left = width, to = panels + row * 32; left > 0; left -= 8, from += 32, to += depth * 32) {
      // What lies past the last column could be denormal, which is slow to multiply.
      const limit = i32x4.splat(left);
      v128.store(to, v128.and(v128.load(from), i32x4.lt_s(i32x4(0, 1, 2, 3), limit)));
      v128.store(to, v128.and(v128.load(from, 16), i32x4.lt_s(i32x4(4, 5, 6, 7), limit)), 16);
    }
  }
}

@inline
function storeSums(at: usize, low: v128, high: v128, count: i32, isAdded: bool): void {
  storeUpTo(at, isAdded ? add(low, v128.load(at)) : low, count);
  storeUpTo(at + 16, isAdded ? add(high, v128.load(at, 16)) : high, count - 4);
}

/** Up to four rows of A, times a packed block. `across` and `down` are the bytes between A's cells. */
function multiplyStrip(
  c: usize,
  rowBytes: usize,
  a: usize,
  across: usize,
  down: usize,
  rows: i32,
  panels: usize,
  depth: i32,
  width: i32,
  isAdded: bool,
): void {
  const second = down * min(1, rows - 1);
  const third = down * min(2, rows - 1);
  const fourth = down * min(3, rows - 1);
  for (let left = width; left > 0; left -= 8, c += 32) {
    let low0 = splat(0);
    let low1 = splat(0);
    let low2 = splat(0);
    let low3 = splat(0);
    let high0 = splat(0);
    let high1 = splat(0);
    let high2 = splat(0);
    let high3 = splat(0);
    let from = a;
    const end = panels + depth * 32;
    do {
      const low = v128.load(panels);
      const high = v128.load(panels, 16);
      let factor = v128.load32_splat(from);
      low0 = madd(factor, low, low0);
      high0 = madd(factor, high, high0);
      factor = v128.load32_splat(from + second);
      low1 = madd(factor, low, low1);
      high1 = madd(factor, high, high1);
      factor = v128.load32_splat(from + third);
      low2 = madd(factor, low, low2);
      high2 = madd(factor, high, high2);
      factor = v128.load32_splat(from + fourth);
      low3 = madd(factor, low, low3);
      high3 = madd(factor, high, high3);
      from += across;
      panels += 32;
    } while (panels < end);
    storeSums(c, low0, high0, left, isAdded);
    if (rows > 1) storeSums(c + rowBytes, low1, high1, left, isAdded);
    if (rows > 2) storeSums(c + 2 * rowBytes, low2, high2, left, isAdded);
    if (rows > 3) storeSums(c + 3 * rowBytes, low3, high3, left, isAdded);
  }
}

export function multiply(
  c: usize,
  a: usize,
  b: usize,
  rows: i32,
  inner: i32,
  columns: i32,
  isATransposed: bool,
  panels: usize,
): void {
  const across: usize = isATransposed ? rows * 4 : 4;
  const down: usize = isATransposed ? 4 : inner * 4;
  if (inner === 0) memory.fill(c, 0, rows * columns * 4);
  for (let first = 0; first < inner; first += BLOCK_DEPTH) {
    const depth = min(BLOCK_DEPTH, inner - first);
    for (let column = 0; column < columns; column += BLOCK_WIDTH) {
      const width = min(BLOCK_WIDTH, columns - column);
      pack(panels, rowAt(b, first, columns) + column * 4, depth, width, columns);
      for (let row = 0; row < rows; row += 4) {
        const to = rowAt(c, row, columns) + column * 4;
        const from = a + row * down + first * across;
        multiplyStrip(to, columns * 4, from, across, down, rows - row, panels, depth, width, first > 0);
      }
    }
  }
}

export function transpose(result: usize, matrix: usize, rows: i32, columns: i32): void {
  const down = <usize>columns * 4;
  for (let row = 0; row < rows; row += 4) {
    const left = rows - row;
    let from = rowAt(matrix, row, columns);
    for (let column = 0; column < columns; column++, from += 4) {
      let cells = v128.load32_zero(from);
      if (left > 1) cells = v128.load32_lane(from + down, cells, 1);
      if (left > 2) cells = v128.load32_lane(from + 2 * down, cells, 2);
      if (left > 3) cells = v128.load32_lane(from + 3 * down, cells, 3);
      storeUpTo(rowAt(result, column, rows) + row * 4, cells, left);
    }
  }
}
