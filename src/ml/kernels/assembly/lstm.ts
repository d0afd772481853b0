import { add, intAt, madd, mul, oneMinus, rowAt, sigmoid, storeUpTo, tanh } from './lanes';

/** `target` = the sigmoid or tanh of `a` plus `b`. */
@inline
function activate(target: usize, a: usize, b: usize, length: i32, isTanh: bool): void {
  for (let left = length, at: usize = 0; left > 0; left -= 4, at += 16) {
    const total = add(v128.load(a + at), v128.load(b + at));
    storeUpTo(target + at, isTanh ? tanh(total) : sigmoid(total), left);
  }
}

export function lstmForward(
  gates: usize,
  cells: usize,
  outputs: usize,
  result: usize,
  positions: usize,
  recurrent: usize,
  cellsBefore: usize,
  projected: usize,
  words: usize,
  count: i32,
  units: i32,
): void {
  const span = <usize>units * 4;
  for (let row = 0; row < count; row++) {
    const gate = rowAt(gates, row, 4 * units);
    const input = rowAt(projected, intAt(words, row), 4 * units);
    const carried = rowAt(recurrent, row, 4 * units);
    activate(gate, input, carried, 2 * units, false);
    activate(gate + 2 * span, input + 2 * span, carried + 2 * span, units, true);
    activate(gate + 3 * span, input + 3 * span, carried + 3 * span, units, false);
    let to = rowAt(result, intAt(positions, row), units);
    for (let left = units, at = gate, unit = row * span; left > 0; left -= 4, at += 16, unit += 16, to += 16) {
      const kept = mul(v128.load(at + span), v128.load(cellsBefore + unit));
      const cell = madd(v128.load(at), v128.load(at + 2 * span), kept);
      storeUpTo(cells + unit, cell, left);
      const output = mul(v128.load(at + 3 * span), tanh(cell));
      storeUpTo(outputs + unit, output, left);
      storeUpTo(to, output, left);
    }
  }
}

export function lstmBackward(
  gates: usize,
  cellGradients: usize,
  outputGradients: usize,
  cells: usize,
  cellsBefore: usize,
  upstream: usize,
  positions: usize,
  count: i32,
  units: i32,
): void {
  const span = <usize>units * 4;
  for (let row = 0; row < count; row++) {
    let at = rowAt(gates, row, 4 * units);
    let given = rowAt(upstream, intAt(positions, row), units);
    for (let left = units, unit = row * span; left > 0; left -= 4, at += 16, unit += 16, given += 16) {
      const squashed = tanh(v128.load(cells + unit));
      const exposure = v128.load(at + 3 * span);
      const pull = mul(add(v128.load(outputGradients + unit), v128.load(given)), exposure);
      storeUpTo(at + 3 * span, mul(mul(pull, squashed), oneMinus(exposure)), left);
      const cell = madd(pull, oneMinus(mul(squashed, squashed)), v128.load(cellGradients + unit));
      const candidate = v128.load(at + 2 * span);
      const input = v128.load(at);
      const admitted = mul(cell, input);
      storeUpTo(at, mul(mul(admitted, candidate), oneMinus(input)), left);
      storeUpTo(at + 2 * span, mul(admitted, oneMinus(mul(candidate, candidate))), left);
      const forget = v128.load(at + span);
      const kept = mul(cell, forget);
      storeUpTo(at + span, mul(mul(kept, v128.load(cellsBefore + unit)), oneMinus(forget)), left);
      storeUpTo(cellGradients + unit, kept, left);
    }
  }
}
