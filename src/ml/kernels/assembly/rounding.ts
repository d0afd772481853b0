// Rounds the factors of a product to 16-bit integers, of which one instruction multiplies eight. Each row of A and
// each column of B is scaled to the same length, so by Cauchy and Schwarz no sum of products can overflow.
import { add, loadUpTo, madd, rowAt, splat, sumOfLanes } from './lanes';

const LENGTH: f32 = 32700;
/** Keeps a line of zeros, or of numbers whose squares vanish, from being scaled without limit. */
const LEAST_SQUARE: f32 = 1e-30;

export function inEights(count: i32): i32 {
  return (count + 7) & ~7;
}

/** What one stands for, in a line with this sum of squares. */
function unitOf(squares: v128): v128 {
  return f32x4.div(f32x4.sqrt(add(squares, splat(LEAST_SQUARE))), splat(LENGTH));
}

/** The nearest integers, in each lane's lower half: adding `rounder`, 1.5 × 2^23, leaves them in the lowest bits. */
function rounded(values: v128, scale: v128, rounder: v128): v128 {
  return madd(values, scale, rounder);
}

/** Writes `rows` rows of A, `down` bytes apart, as rows of `toBytes` bytes. */
export function roundRows(to: usize, toBytes: usize, units: usize, a: usize, down: usize, rows: i32, depth: i32): void {
  for (let row = 0; row < rows; row++, a += down, to += toBytes) {
    let squares = splat(0);
    let more = splat(0);
    for (let left = depth, at = a; left > 0; left -= 8, at += 32) {
      const low = loadUpTo(at, left);
      const high = loadUpTo(at + 16, left - 4);
      squares = madd(low, low, squares);
      more = madd(high, high, more);
    }
    const unit = unitOf(splat(sumOfLanes(add(squares, more))));
    v128.store32_lane(units + row * 4, unit, 0);
    const scale = f32x4.div(splat(1), unit);
    const rounder = splat(12582912);
    for (let left = depth, at = a, into = to; left > 0; left -= 8, at += 32, into += 16) {
      const low = i32x4.sub(rounded(loadUpTo(at, left), scale, rounder), rounder);
      const high = i32x4.sub(rounded(loadUpTo(at + 16, left - 4), scale, rounder), rounder);
      v128.store(into, i16x8.narrow_i32x4_s(low, high));
    }
  }
}

/** Packs a block of B into panels of eight columns, in which a lane holds a column's cells from two rows. */
export function roundColumns(panels: usize, units: usize, b: usize, depth: i32, width: i32, rowWidth: i32): void {
  const padded = inEights(width);
  const end = <usize>padded * 4;
  const scales = units + end;
  memory.fill(units, 0, end);
  for (let row = 0; row < depth; row++) {
    for (let at: usize = 0, from = rowAt(b, row, rowWidth); at < end; at += 16) {
      const cells = v128.load(from + at);
      v128.store(units + at, madd(cells, cells, v128.load(units + at)));
    }
  }
  for (let at: usize = 0; at < end; at += 16) {
    const unit = unitOf(v128.load(units + at));
    v128.store(units + at, unit);
    v128.store(scales + at, f32x4.div(splat(1), unit));
  }
  const rounder = splat(12582912);
  const panelBytes = <usize>((depth + 1) >> 1) * 32;
  for (let row = 0; row < depth; row += 2) {
    const even = rowAt(b, row, rowWidth);
    // A row past the last meets zeros in A, so any will do.
    const odd = rowAt(b, min(row + 1, depth - 1), rowWidth);
    for (let at: usize = 0, to = panels + row * 16; at < end; at += 32, to += panelBytes) {
      v128.store(to, paired(even + at, odd + at, v128.load(scales + at), rounder));
      v128.store(to, paired(even + at + 16, odd + at + 16, v128.load(scales + at, 16), rounder), 16);
    }
  }
}

@inline
function paired(even: usize, odd: usize, scale: v128, rounder: v128): v128 {
  const low = i32x4.shr_u(i32x4.shl(rounded(v128.load(even), scale, rounder), 16), 16);
  return v128.or(low, i32x4.shl(rounded(v128.load(odd), scale, rounder), 16));
}
