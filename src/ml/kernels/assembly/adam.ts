import { add, madd, mul, splat, storeUpTo, sub } from './lanes';

export function adam(
  weights: usize,
  means: usize,
  gradient: usize,
  length: i32,
  rate: f32,
  meanDecay: f32,
  squareDecay: f32,
  epsilon: f32,
): void {
  const squares = means + length * 4;
  for (let left = length, at: usize = 0; left > 0; left -= 4, at += 16) {
    const slope = v128.load(gradient + at);
    const mean = madd(splat(meanDecay), v128.load(means + at), mul(splat(1 - meanDecay), slope));
    const square = madd(splat(squareDecay), v128.load(squares + at), mul(splat(1 - squareDecay), mul(slope, slope)));
    const move = f32x4.div(mul(splat(rate), mean), add(f32x4.sqrt(square), splat(epsilon)));
    storeUpTo(means + at, mean, left);
    storeUpTo(squares + at, square, left);
    storeUpTo(weights + at, sub(v128.load(weights + at), move), left);
  }
}
