// The LSTM as two shaders. A workgroup takes one sequence through all its steps, and its lanes share the units.
import * as tf from '@tensorflow/tfjs';
import type { runLstm } from '../lstm';
import { fused } from '../ops';
import { endToEnd, type Runs } from '../sequences';
import { picking, transposed } from '../sparse';
import { multiplySparseOnGpu } from './kernels';
import { runCells, runGroups } from './shader';

/** A lane for each unit, in whole warps, up to the most that every device allows. */
const lanesFor = (units: number): number => Math.min(256, 32 * Math.ceil(units / 32));

const declarations = (units: number): string => `
  const U = ${units};
  const LANES = ${lanesFor(units)};
  var<workgroup> span: i32;
  var<workgroup> carried: array<f32, U>;
  var<workgroup> passed: array<vec4f, U>;
  fn logistic(x: f32) -> f32 { return 1.0 / (1.0 + exp(-clamp(x, -30.0, 30.0))); }
  fn squash(x: f32) -> f32 { return 2.0 * logistic(2.0 * x) - 1.0; }`;

const EACH_UNIT = 'for (var unit = lane; unit < U; unit += LANES)';

/** One more workgroup than there are sequences runs: it has no steps, and writes the last row's zeros. */
const OPENING = `
  let lane = i32(localIndex);
  let run = i32(workgroupId.x);
  let start = starts[run];
  let width = uniforms.outShape[1];
  if (workgroupId.x + 1u == numWorkgroups.x) {
    for (var column = lane; column < width; column += LANES) { result[start * width + column] = 0.0; }
  }
  if (lane == 0) { span = starts[run + 1] - start; }
  let steps = workgroupUniformLoad(&span);
  var cells: array<f32, U / LANES + 1>;`;

/** A row of `result` is a step's outputs, its cells, and its input, forget, candidate and output gates. */
const FORWARD = `${OPENING}
  for (var time = 0; time < steps; time++) {
    let state = (start + time) * width;
    ${EACH_UNIT} {
      var at = (words[start + time] + 1) * uniforms.projectedShape[1] - 4 * U + unit;
      var sums = vec4(projected[at], projected[at + U], projected[at + 2 * U], projected[at + 3 * U]);
      for (var source = 0; source < U; source++) {
        at = source * 4 * U + unit;
        sums += carried[source] * vec4(recurrent[at], recurrent[at + U], recurrent[at + 2 * U], recurrent[at + 3 * U]);
      }
      let gates = vec4(logistic(sums.x), logistic(sums.y), squash(sums.z), logistic(sums.w));
      let cell = gates.y * cells[unit / LANES] + gates.x * gates.z;
      cells[unit / LANES] = cell;
      result[state + unit] = gates.w * squash(cell);
      result[state + U + unit] = cell;
      for (var gate = 0; gate < 4; gate++) { result[state + (2 + gate) * U + unit] = gates[gate]; }
    }
    workgroupBarrier();
    ${EACH_UNIT} { carried[unit] = result[state + unit]; }
    workgroupBarrier();
  }`;

/** A row of `result` is the gradient of a step's four gates, before their activations. */
const BACKWARD = `${OPENING}
  for (var time = steps - 1; time >= 0; time--) {
    let row = start + time;
    ${EACH_UNIT} {
      let at = row * 6 * U + unit;
      let gates = vec4(states[at + 2 * U], states[at + 3 * U], states[at + 4 * U], states[at + 5 * U]);
      let squashed = squash(states[at + U]);
      let pull = upstream[row * U + unit] + carried[unit];
      let cell = cells[unit / LANES] + pull * gates.w * (1.0 - squashed * squashed);
      let before = select(0.0, states[max(0, at - 5 * U)], time > 0);
      var slopes = gates * (1.0 - gates);
      slopes.z = 1.0 - gates.z * gates.z;
      slopes *= vec4(cell * gates.z, cell * before, cell * gates.x, pull * squashed);
      for (var gate = 0; gate < 4; gate++) { result[row * width + gate * U + unit] = slopes[gate]; }
      cells[unit / LANES] = cell * gates.y;
      passed[unit] = slopes;
    }
    workgroupBarrier();
    ${EACH_UNIT} {
      var sums = vec4f();
      for (var source = 0; source < U; source++) {
        let at = source * U + unit;
        sums += passed[source] * vec4(turned[at], turned[at + U * U], turned[at + 2 * U * U], turned[at + 3 * U * U]);
      }
      carried[unit] = dot(sums, vec4(1.0));
    }
    workgroupBarrier();
  }`;

function groupsFor({ starts }: Runs, units: number): Parameters<typeof runGroups>[1] {
  return { groups: starts.length, lanes: lanesFor(units), shared: declarations(units) };
}

/** [position, 6 × unit], as `FORWARD` lays it out. The gates' inputs are the last columns of `projected`. */
export function lstmStates(projected: tf.Tensor2D, recurrent: tf.Tensor2D, runs: Runs): tf.Tensor2D {
  const [units] = recurrent.shape;
  return runGroups(
    { inputs: { projected, recurrent, ...runs }, shape: [runs.words.length + 1, 6 * units], body: FORWARD },
    groupsFor(runs, units),
  );
}

/** The gradients of each position's gates, and of the recurrent weights. */
export function lstmGradients(
  upstream: tf.Tensor2D,
  states: tf.Tensor2D,
  recurrent: tf.Tensor2D,
  runs: Runs,
): [gates: tf.Tensor2D, recurrent: tf.Tensor2D] {
  const [rows, units] = upstream.shape;
  const inputs = { states, upstream, turned: tf.transpose(recurrent), starts: runs.starts };
  const gates = runGroups({ inputs, shape: [rows, 4 * units], body: BACKWARD }, groupsFor(runs, units));
  // The row before each; for a first step, the row of zeros.
  const earlier = new Int32Array(rows).map((_, row) => row - 1);
  for (const start of runs.starts) earlier[start] = rows - 1;
  const before = runCells({
    inputs: { states, earlier },
    shape: [rows, units],
    body: 'result[index] = states[earlier[row] * 6 * width + column];',
  });
  return [gates, tf.matMul(before, gates, true)];
}

export const runLstmOnGpu: typeof runLstm = (projected, recurrent, sequences) => {
  const runs = endToEnd(sequences);
  const forward = lstmStates(projected, recurrent, runs);
  const outputs = fused([projected, recurrent], [recurrent, forward], () => ({
    value: tf.slice(forward, [0, 0], [-1, recurrent.shape[0]]),
    gradients(upstream, [weights, states]) {
      const [gates, byWeight] = lstmGradients(upstream, states, weights, runs);
      return [multiplySparseOnGpu(transposed(picking(runs.words), projected.shape[0]), gates), byWeight];
    },
  }));
  return { outputs, starts: runs.starts };
};
