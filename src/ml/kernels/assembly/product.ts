// The matrix product, blocked as in Goto and van de Geijn: a block of B is packed into panels of eight columns that
// stay in the second cache, and a tile of 4 × 8 sums stays in registers. A larger tile makes V8 spill them.
import { add, loadUpTo, madd, mul, rowAt, splat, storeUpTo } from './lanes';
import { inEights, roundColumns, roundRows } from './rounding';

const BLOCK_DEPTH = 320;
const BLOCK_WIDTH = 304;

function pack(panels: usize, b: usize, depth: i32, width: i32, rowWidth: i32): void {
  for (let row = 0; row < depth; row++) {
    let from = rowAt(b, row, rowWidth);
    for (let left = width, to = panels + row * 32; left > 0; left -= 8, from += 32, to += depth * 32) {
      // What lies past the last column could be denormal, which is slow to multiply.
      v128.store(to, loadUpTo(from, left));
      v128.store(to, loadUpTo(from + 16, left - 4), 16);
    }
  }
}

/** Adds one step's products to the sums. `T` is `f32`, or `i16` for a lane that holds two factors. */
@inline
function accumulate<T>(a: v128, b: v128, sums: v128): v128 {
  return isFloat<T>() ? madd(a, b, sums) : i32x4.add(i32x4.dot_i16x8_s(a, b), sums);
}

/** Integer sums count in the units of their row, times those of their column. */
@inline
function storeSums<T>(at: usize, sums: v128, rowUnit: usize, columnUnits: usize, count: i32, isAdded: bool): void {
  if (!isFloat<T>()) sums = mul(mul(f32x4.convert_i32x4_s(sums), v128.load(columnUnits)), v128.load32_splat(rowUnit));
  storeUpTo(at, isAdded ? add(sums, v128.load(at)) : sums, count);
}

@inline
function storeRow<T>(at: usize, low: v128, high: v128, rowUnit: usize, units: usize, count: i32, isAdded: bool): void {
  storeSums<T>(at, low, rowUnit, units, count, isAdded);
  storeSums<T>(at + 16, high, rowUnit, units + 16, count - 4, isAdded);
}

/** Up to four rows of A, times a packed block. `across` and `down` are the bytes between A's cells. */
function multiplyStrip<T>(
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
  rowUnits: usize = 0,
  columnUnits: usize = 0,
): void {
  const second = down * min(1, rows - 1);
  const third = down * min(2, rows - 1);
  const fourth = down * min(3, rows - 1);
  for (let left = width; left > 0; left -= 8, c += 32, columnUnits += 32) {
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
      low0 = accumulate<T>(factor, low, low0);
      high0 = accumulate<T>(factor, high, high0);
      factor = v128.load32_splat(from + second);
      low1 = accumulate<T>(factor, low, low1);
      high1 = accumulate<T>(factor, high, high1);
      factor = v128.load32_splat(from + third);
      low2 = accumulate<T>(factor, low, low2);
      high2 = accumulate<T>(factor, high, high2);
      factor = v128.load32_splat(from + fourth);
      low3 = accumulate<T>(factor, low, low3);
      high3 = accumulate<T>(factor, high, high3);
      from += across;
      panels += 32;
    } while (panels < end);
    storeRow<T>(c, low0, high0, rowUnits, columnUnits, left, isAdded);
    if (rows > 1) storeRow<T>(c + rowBytes, low1, high1, rowUnits + 4, columnUnits, left, isAdded);
    if (rows > 2) storeRow<T>(c + 2 * rowBytes, low2, high2, rowUnits + 8, columnUnits, left, isAdded);
    if (rows > 3) storeRow<T>(c + 3 * rowBytes, low3, high3, rowUnits + 12, columnUnits, left, isAdded);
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
        multiplyStrip<f32>(to, columns * 4, from, across, down, rows - row, panels, depth, width, first > 0);
      }
    }
  }
}

/** A rounded block is its panels, and then its columns' units and scales. */
function panelBytes(depth: i32, width: i32): usize {
  return ((depth + 1) >> 1) * inEights(width) * 4;
}

export function roundMatrix(blocks: usize, b: usize, inner: i32, columns: i32): void {
  for (let first = 0; first < inner; first += BLOCK_DEPTH) {
    const depth = min(BLOCK_DEPTH, inner - first);
    for (let column = 0; column < columns; column += BLOCK_WIDTH) {
      const width = min(BLOCK_WIDTH, columns - column);
      const units = blocks + panelBytes(depth, width);
      roundColumns(blocks, units, rowAt(b, first, columns) + column * 4, depth, width, columns);
      blocks = units + inEights(width) * 8;
    }
  }
}

export function multiplyRounded(
  c: usize,
  a: usize,
  blocks: usize,
  rows: i32,
  inner: i32,
  columns: i32,
  isATransposed: bool,
  room: usize,
): void {
  const rowBytes = inEights(min(BLOCK_DEPTH, inner)) * 2;
  const roundedRows = room + rows * 4;
  const turned = roundedRows + rows * rowBytes;
  if (inner === 0) memory.fill(c, 0, rows * columns * 4);
  for (let first = 0; first < inner; first += BLOCK_DEPTH) {
    const depth = min(BLOCK_DEPTH, inner - first);
    const pairs = (depth + 1) >> 1;
    if (isATransposed) transpose(turned, rowAt(a, first, rows), depth, rows);
    const from = isATransposed ? turned : a + first * 4;
    roundRows(roundedRows, rowBytes, room, from, (isATransposed ? depth : inner) * 4, rows, depth);
    for (let column = 0; column < columns; column += BLOCK_WIDTH) {
      const width = min(BLOCK_WIDTH, columns - column);
      const units = blocks + panelBytes(depth, width);
      for (let row = 0; row < rows; row += 4) {
        const to = rowAt(c, row, columns) + column * 4;
        const strip = roundedRows + row * rowBytes;
        const unit = room + row * 4;
        multiplyStrip<i16>(to, columns * 4, strip, 4, rowBytes, rows - row, blocks, pairs, width, first > 0, unit, units);
      }
      blocks = units + inEights(width) * 8;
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
