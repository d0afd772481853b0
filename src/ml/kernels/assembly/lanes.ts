// Loops take four numbers at a time. Loads may run past the end of a row, and `storeUpTo` drops those lanes.
// The larger helpers are marked `@inline`, because V8 spills every vector register across a call.

export function intAt(array: usize, index: i32): i32 {
  return load<i32>(array + index * 4);
}

export function rowAt(matrix: usize, row: i32, width: i32): usize {
  return matrix + <usize>row * width * 4;
}

/** The lanes past the first `count` are zero. */
@inline
export function loadUpTo(at: usize, count: i32): v128 {
  return count >= 4 ? v128.load(at) : v128.and(v128.load(at), i32x4.lt_s(i32x4(0, 1, 2, 3), i32x4.splat(count)));
}

/** Stores the first `count` lanes, which may be none, or more than there are. */
@inline
export function storeUpTo(at: usize, values: v128, count: i32): void {
  if (count >= 4) v128.store(at, values);
  else if (count > 0) {
    v128.store32_lane(at, values, 0);
    if (count > 1) v128.store32_lane(at, values, 1, 4);
    if (count > 2) v128.store32_lane(at, values, 2, 8);
  }
}

export function add(a: v128, b: v128): v128 {
  return f32x4.add(a, b);
}

export function sub(a: v128, b: v128): v128 {
  return f32x4.sub(a, b);
}

export function mul(a: v128, b: v128): v128 {
  return f32x4.mul(a, b);
}

/** a × b + c. It is not fused, so every processor gives the same bits. */
export function madd(a: v128, b: v128, c: v128): v128 {
  return add(mul(a, b), c);
}

export function splat(value: f32): v128 {
  return f32x4.splat(value);
}

@inline
export function sumOfLanes(values: v128): f32 {
  const pairs = add(values, v128.shuffle<f32>(values, values, 2, 3, 0, 1));
  return f32x4.extract_lane(pairs, 0) + f32x4.extract_lane(pairs, 1);
}

// V8 builds a vector constant anew each time round a loop, in four instructions. A load takes one.
const ONE = memory.data<f32>([1]);
const MINUS_LOG2_E = memory.data<f32>([-Mathf.LOG2E]);
const LIMITS = memory.data<f32>([-40, 40]);
/** Adding 1.5 × 2^23 rounds to a whole number, and leaves it in the lowest bits. */
const ROUNDER = memory.data<f32>([12582912]);
/** Taylor's coefficients for 2^x. */
const SERIES = memory.data<f32>([Mathf.LN2, 0.24022651, 0.05550411, 0.00961813, 0.00133336]);

function constant(list: usize, index: i32 = 0): v128 {
  return v128.load32_splat(list + index * 4);
}

export function oneMinus(x: v128): v128 {
  return sub(constant(ONE), x);
}

/** Within 1e-6. The exponential is 2^whole, made in the exponent's bits, times a series for 2^fraction. */
@inline
export function sigmoid(x: v128): v128 {
  const one = constant(ONE);
  const rounder = constant(ROUNDER);
  const power = f32x4.pmin(f32x4.pmax(mul(x, constant(MINUS_LOG2_E)), constant(LIMITS, 0)), constant(LIMITS, 1));
  const rounded = add(power, rounder);
  const fraction = sub(power, sub(rounded, rounder));
  let series = madd(fraction, constant(SERIES, 4), constant(SERIES, 3));
  series = madd(fraction, series, constant(SERIES, 2));
  series = madd(fraction, series, constant(SERIES, 1));
  series = madd(fraction, series, constant(SERIES, 0));
  series = madd(fraction, series, one);
  return f32x4.div(one, add(one, i32x4.add(series, i32x4.shl(rounded, 23))));
}

@inline
export function tanh(x: v128): v128 {
  const half = sigmoid(add(x, x));
  return sub(half, oneMinus(half));
}
