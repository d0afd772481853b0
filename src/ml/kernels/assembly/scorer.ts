// The units of Fusion's scorer. A member has eight, of which the last is linear and the rest are ReLUs.
import { add, madd, mul, splat, sumOfLanes } from './lanes';

const FLOORS = memory.data<f32>([0, 0, 0, -Infinity], 16);

export function scoreUnits(scores: usize, inputs: usize, biases: usize, outputs: usize, rows: i32, members: i32): void {
  const floors = v128.load(FLOORS);
  for (let row = 0; row < rows; row++) {
    for (let at: usize = 0; at < <usize>members * 32; at += 32, inputs += 32, scores += 4) {
      const low = add(v128.load(inputs), v128.load(biases + at));
      const high = add(v128.load(inputs, 16), v128.load(biases + at, 16));
      v128.store(inputs, low);
      v128.store(inputs, high, 16);
      const first = mul(f32x4.pmax(low, splat(0)), v128.load(outputs + at));
      store<f32>(scores, sumOfLanes(madd(f32x4.pmax(high, floors), v128.load(outputs + at, 16), first)));
    }
  }
}

@inline
function carryBack(inputs: usize, biasSlopes: usize, outputSlopes: usize, outputs: v128, error: v128, floors: v128): void {
  const input = v128.load(inputs);
  const passed = v128.and(error, f32x4.gt(input, floors));
  const slope = mul(passed, outputs);
  v128.store(outputSlopes, madd(passed, input, v128.load(outputSlopes)));
  v128.store(biasSlopes, add(slope, v128.load(biasSlopes)));
  v128.store(inputs, slope);
}

export function unitGradients(
  inputs: usize,
  biasSlopes: usize,
  outputSlopes: usize,
  outputs: usize,
  errors: usize,
  rows: i32,
  members: i32,
): void {
  const floors = v128.load(FLOORS);
  for (let row = 0; row < rows; row++) {
    for (let at: usize = 0; at < <usize>members * 32; at += 32, inputs += 32, errors += 4) {
      const error = v128.load32_splat(errors);
      carryBack(inputs, biasSlopes + at, outputSlopes + at, v128.load(outputs + at), error, splat(0));
      carryBack(inputs + 16, biasSlopes + at + 16, outputSlopes + at + 16, v128.load(outputs + at, 16), error, floors);
    }
  }
}
