import * as tf from '@tensorflow/tfjs';
import { addScaled, sigmoid, tanh } from './arithmetic';
import { fused, multiplyRows, productOfTransposed, tidily, valuesOf } from './ops';
import { startsOf } from './sparse';

/** One time step of the sequences that are still running, longest first. */
interface Step {
  /** [row, 4 × unit]: input, forget, candidate and output gates, after their activations. */
  gates: Float32Array;
  cells: Float32Array;
  outputs: Float32Array;
  rows: number;
}

/** Steps are joined into blocks of about this many rows for the recurrent weights' gradient. */
const BLOCK_ROWS = 1024;

/** Adds a stretch of `inputs` to one of `gates`, and takes the sigmoid or, at a gain of 2, the tanh. */
function squash(
  gates: Float32Array,
  start: number,
  inputs: Float32Array,
  from: number,
  length: number,
  gain: number,
): void {
  for (let at = start, input = from; at < start + length; at++, input++)
    gates[at] = gain * sigmoid(gain * (gates[at] + inputs[input])) + 1 - gain;
}

/** Turns `gates`, which holds the recurrent term, into the step's activations. */
function activate(
  gates: Float32Array,
  projected: Float32Array,
  words: number[],
  previousCells: Float32Array,
  units: number,
): Step {
  const cells = new Float32Array(words.length * units);
  const outputs = new Float32Array(words.length * units);
  for (let row = 0; row < words.length; row++) {
    const start = row * 4 * units;
    for (let gate = 0; gate < 4; gate++)
      squash(gates, start + gate * units, projected, (words[row] * 4 + gate) * units, units, gate === 2 ? 2 : 1);
    for (let gate = start, at = row * units; gate < start + units; gate++, at++) {
      const cell = gates[gate + units] * previousCells[at] + gates[gate] * gates[gate + 2 * units];
      cells[at] = cell;
      outputs[at] = gates[gate + 3 * units] * tanh(cell);
    }
  }
  return { gates, cells, outputs, rows: words.length };
}

/** Overwrites the step's gates with their gradients, and carries `cellGradients` one step back. */
function differentiate(
  { gates, cells, rows }: Step,
  previousCells: Float32Array,
  outputGradients: Float32Array,
  cellGradients: Float32Array,
  units: number,
): void {
  for (let row = 0; row < rows; row++) {
    for (let unit = 0; unit < units; unit++) {
      const gate = row * 4 * units + unit;
      const at = row * units + unit;
      const input = gates[gate];
      const forget = gates[gate + units];
      const candidate = gates[gate + 2 * units];
      const exposure = gates[gate + 3 * units];
      const squashed = tanh(cells[at]);
      const cell = cellGradients[at] + outputGradients[at] * exposure * (1 - squashed * squashed);
      gates[gate] = cell * candidate * input * (1 - input);
      gates[gate + units] = cell * previousCells[at] * forget * (1 - forget);
      gates[gate + 2 * units] = cell * input * (1 - candidate * candidate);
      gates[gate + 3 * units] = outputGradients[at] * squashed * exposure * (1 - exposure);
      cellGradients[at] = cell * forget;
    }
  }
}

/** The sum over steps of (previous output)ᵀ × (gate gradients). */
function recurrentGradient(steps: Step[], units: number): tf.Tensor2D {
  const capacity = BLOCK_ROWS + (steps[0]?.rows ?? 0);
  const outputs = new Float32Array(capacity * units);
  const gates = new Float32Array(capacity * 4 * units);
  const total = new Float32Array(units * 4 * units);
  let filled = 0;
  for (let time = 1; time < steps.length; time++) {
    const { rows } = steps[time];
    outputs.set(steps[time - 1].outputs.subarray(0, rows * units), filled * units);
    gates.set(steps[time].gates, filled * 4 * units);
    filled += rows;
    if (filled < BLOCK_ROWS && time < steps.length - 1) continue;
    const block = (values: Float32Array, width: number): tf.Tensor2D =>
      tf.tensor2d(values.subarray(0, filled * width), [filled, width]);
    const term = tidily(() => valuesOf(productOfTransposed(block(outputs, units), block(gates, 4 * units))));
    addScaled(total, 0, term, 0, total.length, 1);
    filled = 0;
  }
  return tf.tensor2d(total, [units, 4 * units]);
}

/**
 * Runs an LSTM and gives [position, unit], in a run for each sequence, and a last row of zeros so
 * that it is never empty. `projected` is [distinct word, 4 × unit]: the inputs times their weights, plus the bias.
 */
export function runLstm(
  projected: tf.Tensor2D,
  recurrent: tf.Tensor2D,
  sequences: Int32Array[],
): { outputs: tf.Tensor2D; starts: Int32Array } {
  const starts = startsOf(sequences.map(({ length }) => length));
  const rows = starts[sequences.length] + 1;
  const [units] = recurrent.shape;
  // Longest first, so that the sequences still running at any step are the first rows.
  const order = [...sequences.keys()].sort((a, b) => sequences[b].length - sequences[a].length);
  const runningAt = (time: number): number[] => order.filter((sequence) => sequences[sequence].length > time);
  const zeros = new Float32Array(sequences.length * units);
  const steps: Step[] = [];

  function forward(): Float32Array {
    const inputs = valuesOf(projected);
    const outputs = new Float32Array(rows * units);
    for (let time = 0; time < sequences[order[0]].length; time++) {
      const running = runningAt(time);
      const previous: Step | undefined = steps[time - 1];
      const gates = previous
        ? multiplyRows(previous.outputs.subarray(0, running.length * units), recurrent)
        : new Float32Array(running.length * 4 * units);
      const words = running.map((sequence) => sequences[sequence][time]);
      const step = activate(gates, inputs, words, previous?.cells ?? zeros, units);
      running.forEach((sequence, row) => {
        outputs.set(step.outputs.subarray(row * units, (row + 1) * units), (starts[sequence] + time) * units);
      });
      steps.push(step);
    }
    return outputs;
  }

  function backward(upstream: Float32Array, transposed: tf.Tensor2D): tf.Tensor2D[] {
    const wordGradients = new Float32Array(projected.size);
    const outputGradients = zeros.slice();
    const cellGradients = zeros.slice();
    for (let time = steps.length - 1; time >= 0; time--) {
      const step = steps[time];
      const running = runningAt(time);
      running.forEach((sequence, row) => {
        addScaled(outputGradients, row * units, upstream, (starts[sequence] + time) * units, units, 1);
      });
      differentiate(step, steps[time - 1]?.cells ?? zeros, outputGradients, cellGradients, units);
      running.forEach((sequence, row) => {
        addScaled(wordGradients, sequences[sequence][time] * 4 * units, step.gates, row * 4 * units, 4 * units, 1);
      });
      if (time > 0) outputGradients.set(multiplyRows(step.gates, transposed));
    }
    return [tf.tensor2d(wordGradients, projected.shape), recurrentGradient(steps, units)];
  }

  const outputs = fused([projected, recurrent], [recurrent], () => ({
    value: tf.tensor2d(forward(), [rows, units]),
    gradients: (upstream, [saved]) => backward(valuesOf(upstream), tf.transpose(saved)),
  }));
  return { outputs, starts };
}
