// The LSTM as two shaders. A workgroup takes a few sequences through all their steps, as the components of a vector.
// Reading the recurrent weights is most of a step, and so they are read once for those few.
import * as tf from '@tensorflow/tfjs';
import type { runLstm } from '../lstm';
import { fused } from '../ops';
import { endToEnd, type Runs } from '../sequences';
import { picking, transposed } from '../sparse';
import { gpuBackend } from './device';
import { multiplySparseOnGpu } from './kernels';
import { runProduct } from './product';
import { runCells, runGroups, type Shader, uploaded } from './shader';

/** A row of the states has, for each unit: its output, its cell, its four gates, and its output of the step before. */
export const STATES_PER_UNIT = 7;

export interface LstmPlan {
  units: number;
  /** The recurrent weights are those of `weights` from `offset` on. */
  weights: tf.Tensor2D;
  offset: number;
  runs: number;
  positions: number;
  words: tf.Tensor;
  starts: tf.Tensor;
}

export function lstmPlan({ words, starts }: Runs, units: number, weights: tf.Tensor2D, offset = 0): LstmPlan {
  const counts = { runs: starts.length - 1, positions: words.length };
  return { units, weights, offset, ...counts, words: uploaded(words), starts: uploaded(starts) };
}

const EACH_UNIT = 'for (var unit = lane; unit < U; unit += LANES)';
const EACH_COLUMN = 'for (var column = lane; column < 4 * U; column += LANES)';
const EACH_RUN = 'for (var n = 0; n < RUNS; n++)';

/** The first workgroup also writes the last row's zeros. */
const OPENING = `
  let lane = i32(localIndex);
  let firstRun = i32(workgroupId.x) * RUNS;
  let width = uniforms.outShape[1];
  if (firstRun == 0) {
    for (var column = lane; column < width; column += LANES) { result[uniforms.size - width + column] = 0.0; }
  }
  var firsts: Counts;
  var steps: Counts;
  var longest = 0;
  ${EACH_RUN} {
    firsts[n] = starts[min(firstRun + n, uniforms.runs)];
    steps[n] = starts[min(firstRun + n + 1, uniforms.runs)] - firsts[n];
    longest = max(longest, steps[n]);
  }
  if (lane == 0) { span = longest; }
  let mostSteps = workgroupUniformLoad(&span);
  var cells: array<Each, (U + LANES - 1) / LANES>;
  var sums: array<Each, (4 * U + LANES - 1) / LANES>;`;

const PASS_SUMS = `
  workgroupBarrier();
  ${EACH_COLUMN} { passed[column] = sums[column / LANES]; }
  workgroupBarrier();`;

const GATES = 'passed[unit], passed[U + unit], passed[2 * U + unit], passed[3 * U + unit]';

/** Between steps, the start of `passed` holds the outputs. The gates are input, forget, candidate and output. */
const FORWARD = `${OPENING}
  var outputs: array<Each, (U + LANES - 1) / LANES>;
  for (var time = 0; time < mostSteps; time++) {
    ${EACH_COLUMN} {
      var own = Each();
      ${EACH_RUN} { own[n] = projected[(words[firsts[n] + time] + 1) * uniforms.projectedShape[1] - 4 * U + column]; }
      var total = Each();
      for (var source = 0; source < U; source++) { total += passed[source] * weights[OFFSET + source * 4 * U + column]; }
      let gate = select(logistic(own + total), squash(own + total), column / U == 2);
      sums[column / LANES] = gate;
      ${EACH_RUN} { if (time < steps[n]) { result[(firsts[n] + time) * width + 2 * U + column] = gate[n]; } }
    }
    ${PASS_SUMS}
    ${EACH_UNIT} {
      let gates = array(${GATES});
      let cell = gates[1] * cells[unit / LANES] + gates[0] * gates[2];
      let output = gates[3] * squash(cell);
      ${EACH_RUN} {
        let at = (firsts[n] + time) * width + unit;
        if (time < steps[n]) { result[at] = output[n]; result[at + U] = cell[n]; result[at + 6 * U] = outputs[unit / LANES][n]; }
      }
      cells[unit / LANES] = cell;
      outputs[unit / LANES] = output;
      passed[unit] = output;
    }
    workgroupBarrier();
  }`;

/** A row of `result` is the gradient of a step's gates, before their activations. Past a run's end all is zero. */
const backward = (pull: string): string => `${OPENING}
  for (var time = mostSteps - 1; time >= 0; time--) {
    ${EACH_UNIT} {
      var gates = array<Each, 4>();
      var cell = Each();
      var before = Each();
      var pull = Each();
      ${EACH_RUN} {
        let run = firstRun + n;
        let row = firsts[n] + time;
        let at = row * STATES + unit;
        let isRunning = time < steps[n];
        for (var gate = 0; gate < 4; gate++) { gates[gate][n] = select(0.0, states[at + (2 + gate) * U], isRunning); }
        cell[n] = select(0.0, states[at + U], isRunning);
        before[n] = select(0.0, states[max(0, at + U - STATES)], isRunning && time > 0);
        pull[n] = select(0.0, ${pull}, isRunning);
      }
      pull += ${GATES.replaceAll(',', ' +')};
      let squashed = squash(cell);
      let byCell = cells[unit / LANES] + pull * gates[3] * (1.0 - squashed * squashed);
      cells[unit / LANES] = byCell * gates[1];
      passed[unit] = byCell * gates[2] * gates[0] * (1.0 - gates[0]);
      passed[U + unit] = byCell * before * gates[1] * (1.0 - gates[1]);
      passed[2 * U + unit] = byCell * gates[0] * (1.0 - gates[2] * gates[2]);
      passed[3 * U + unit] = pull * squashed * gates[3] * (1.0 - gates[3]);
    }
    workgroupBarrier();
    ${EACH_COLUMN} {
      ${EACH_RUN} { if (time < steps[n]) { result[(firsts[n] + time) * width + column] = passed[column][n]; } }
      let first = column / U * U;
      var total = Each();
      for (var source = 0; source < U; source++) { total += passed[first + source] * turned[(first + source) * U + column % U]; }
      sums[column / LANES] = total;
    }
    ${PASS_SUMS}
  }`;

function runSteps(
  { units, offset, runs, starts }: LstmPlan,
  { inputs, shape, declarations = '', body }: Shader,
): tf.Tensor2D {
  const { limits } = gpuBackend().device;
  // `passed` takes 16 bytes for each unit and sequence.
  const together = 64 * units < limits.maxComputeWorkgroupStorageSize ? 4 : 2;
  // A lane for each of the gates' columns, in whole warps.
  const lanes = Math.min(
    limits.maxComputeInvocationsPerWorkgroup,
    limits.maxComputeWorkgroupSizeX,
    32 * Math.ceil(units / 8),
  );
  const own = `
    const U = ${units}; const STATES = ${STATES_PER_UNIT} * U; const OFFSET = ${offset};
    const RUNS = ${together}; const LANES = ${lanes};
    alias Each = vec${together}f;
    alias Counts = vec${together}i;
    var<workgroup> span: i32;
    var<workgroup> passed: array<Each, 4 * U>;
    fn logistic(x: Each) -> Each { return 1.0 / (1.0 + exp(-clamp(x, Each(-30.0), Each(30.0)))); }
    fn squash(x: Each) -> Each { return 2.0 * logistic(2.0 * x) - 1.0; }`;
  return runGroups(
    { inputs: { ...inputs, starts }, integers: { runs }, shape, declarations: declarations + own, body },
    { groups: Math.ceil(runs / together), lanes },
  );
}

/** A row for each position. The gates' inputs are the last columns of `projected`. */
export function lstmStates(projected: tf.Tensor2D, plan: LstmPlan): tf.Tensor2D {
  const { weights, words, positions, units } = plan;
  const shape: Shader['shape'] = [positions + 1, STATES_PER_UNIT * units];
  return runSteps(plan, { inputs: { projected, weights, words }, shape, body: FORWARD });
}

/** The gradient of an output, as an expression of its `unit`, and of its `row` or its `run` and `time`. */
export type Upstream = Pick<Shader, 'inputs' | 'declarations'> & { pull: string };

/** The gradients of each position's gates, and of the recurrent weights. */
export function lstmGradients(
  { inputs, declarations, pull }: Upstream,
  states: tf.Tensor2D,
  plan: LstmPlan,
): [gates: tf.Tensor2D, recurrent: tf.Tensor2D] {
  const { units, weights, offset, positions } = plan;
  const turned = runCells({
    inputs: { weights },
    shape: [4 * units, units],
    body: `result[index] = weights[${offset} + column * 4 * width + row];`,
  });
  const gates = runSteps(plan, {
    inputs: { ...inputs, states, turned },
    shape: [positions + 1, 4 * units],
    declarations,
    body: backward(pull),
  });
  const recurrent = runProduct({
    inputs: { states, gates },
    shape: [units, 4 * units],
    inner: positions,
    left: { cell: `states[inner * ${STATES_PER_UNIT * units} + ${6 * units} + row]`, isInnerFastest: false },
    right: { cell: `gates[inner * ${4 * units} + column]`, isInnerFastest: false },
  });
  return [gates, recurrent];
}

export const runLstmOnGpu: typeof runLstm = (projected, recurrent, sequences) => {
  const runs = endToEnd(sequences);
  const [units] = recurrent.shape;
  const forward = lstmStates(projected, lstmPlan(runs, units, recurrent));
  const outputs = fused([projected, recurrent], [recurrent, forward], () => ({
    value: tf.slice(forward, [0, 0], [-1, units]),
    gradients(upstream, [weights, states]) {
      const pulled = { inputs: { upstream }, pull: 'upstream[row * U + unit]' };
      const [gates, byWeight] = lstmGradients(pulled, states, lstmPlan(runs, units, weights));
      return [multiplySparseOnGpu(transposed(picking(runs.words), projected.shape[0]), gates), byWeight];
    },
  }));
  return { outputs, starts: runs.starts };
};
