import { intAt, madd, rowAt, splat, storeUpTo } from './lanes';

/** Takes 32 columns at a time, so that their sums stay in registers and their part of `dense` in the cache. */
export function multiplySparse(
  result: usize,
  starts: usize,
  columns: usize,
  values: usize,
  dense: usize,
  rows: i32,
  width: i32,
): void {
  for (let left = width; left > 0; left -= 32, result += 128, dense += 128) {
    for (let row = 0; row < rows; row++) {
      let a = splat(0);
      let b = splat(0);
      let c = splat(0);
      let d = splat(0);
      let e = splat(0);
      let f = splat(0);
      let g = splat(0);
      let h = splat(0);
      for (let entry = intAt(starts, row), end = intAt(starts, row + 1); entry < end; entry++) {
        const factor = v128.load32_splat(values + entry * 4);
        const from = rowAt(dense, intAt(columns, entry), width);
        a = madd(factor, v128.load(from), a);
        b = madd(factor, v128.load(from, 16), b);
        c = madd(factor, v128.load(from, 32), c);
        d = madd(factor, v128.load(from, 48), d);
        e = madd(factor, v128.load(from, 64), e);
        f = madd(factor, v128.load(from, 80), f);
        g = madd(factor, v128.load(from, 96), g);
        h = madd(factor, v128.load(from, 112), h);
      }
      const to = rowAt(result, row, width);
      storeUpTo(to, a, left);
      storeUpTo(to + 16, b, left - 4);
      storeUpTo(to + 32, c, left - 8);
      storeUpTo(to + 48, d, left - 12);
      storeUpTo(to + 64, e, left - 16);
      storeUpTo(to + 80, f, left - 20);
      storeUpTo(to + 96, g, left - 24);
      storeUpTo(to + 112, h, left - 28);
    }
  }
}

export function addToRows(target: usize, source: usize, places: usize, rows: i32, width: i32, scale: f32): void {
  for (let row = 0; row < rows; row++) {
    let to = rowAt(target, intAt(places, row), width);
    for (let left = width, from = rowAt(source, row, width); left > 0; left -= 4, from += 16, to += 16)
      storeUpTo(to, madd(splat(scale), v128.load(from), v128.load(to)), left);
  }
}
