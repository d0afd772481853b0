import { add, intAt, rowAt, splat, storeUpTo } from './lanes';

/** Keeps the higher of each pair, and the position that gave it. The first position wins a tie. */
@inline
function keepHighest(highest: usize, winners: usize, values: v128, position: i32, count: i32): void {
  const best = position > 0 ? v128.load(highest) : splat(-Infinity);
  storeUpTo(winners, v128.bitselect(splat(<f32>position), v128.load(winners), f32x4.gt(values, best)), count);
  storeUpTo(highest, f32x4.pmax(best, values), count);
}

export function poolWindows(
  highest: usize,
  winners: usize,
  projected: usize,
  zeros: usize,
  words: usize,
  starts: usize,
  runs: i32,
  taps: i32,
  filters: i32,
): void {
  memory.fill(winners, 0, runs * filters * 4);
  for (let run = 0; run < runs; run++) {
    const length = intAt(starts, run + 1) - intAt(starts, run);
    const present = min(taps, length);
    for (let start = 0; start <= length - present; start++) {
      const window = words + (intAt(starts, run) + start) * 4;
      const a = present > 0 ? rowAt(projected, intAt(window, 0) * taps, filters) : zeros;
      const b = present > 1 ? rowAt(projected, intAt(window, 1) * taps + 1, filters) : zeros;
      const c = present > 2 ? rowAt(projected, intAt(window, 2) * taps + 2, filters) : zeros;
      const d = present > 3 ? rowAt(projected, intAt(window, 3) * taps + 3, filters) : zeros;
      const e = present > 4 ? rowAt(projected, intAt(window, 4) * taps + 4, filters) : zeros;
      for (let left = filters, at: usize = 0, cell = rowAt(0, run, filters); left > 0; left -= 4, at += 16) {
        const firstThree = add(add(v128.load(a + at), v128.load(b + at)), v128.load(c + at));
        const response = add(firstThree, add(v128.load(d + at), v128.load(e + at)));
        keepHighest(highest + cell + at, winners + cell + at, response, start, left);
      }
    }
  }
}

export function columnMaxima(
  highest: usize,
  winners: usize,
  matrix: usize,
  starts: usize,
  runs: i32,
  width: i32,
): void {
  memory.fill(highest, 0, runs * width * 4);
  memory.fill(winners, 0, runs * width * 4);
  for (let run = 0; run < runs; run++) {
    const first = intAt(starts, run);
    const cell = rowAt(0, run, width);
    for (let row = first; row < intAt(starts, run + 1); row++) {
      const values = rowAt(matrix, row, width);
      for (let left = width, at: usize = 0; left > 0; left -= 4, at += 16)
        keepHighest(highest + cell + at, winners + cell + at, v128.load(values + at), row - first, left);
    }
  }
}

export function rowMaxima(highest: usize, peaks: usize, matrix: usize, rows: i32, width: i32): void {
  for (let row = 0; row < rows; row++) {
    const values = rowAt(matrix, row, width);
    let best = v128.load32_splat(values);
    let column = 0;
    for (; column + 4 <= width; column += 4) best = f32x4.pmax(best, v128.load(values + column * 4));
    for (; column < width; column++) best = f32x4.pmax(best, v128.load32_splat(values + column * 4));
    best = f32x4.pmax(best, v128.shuffle<f32>(best, best, 2, 3, 0, 1));
    best = f32x4.pmax(best, v128.shuffle<f32>(best, best, 1, 0, 3, 2));
    // "Not below" also ends the search in a row that has a NaN.
    let below = 15;
    for (column = 0; below === 15; column += 4) below = i32x4.bitmask(f32x4.lt(v128.load(values + column * 4), best));
    v128.store32_lane(highest + row * 4, best, 0);
    store<i32>(peaks + row * 4, column - 4 + ctz(~below));
  }
}
