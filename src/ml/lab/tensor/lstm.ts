// The LSTM on the CPU. Its rows go by time, and within a step longest sequence first, so a step is one product.
import * as tf from '@tensorflow/tfjs';
import { sigmoid, startsOf, tanh } from '../../arithmetic';
import { fused, multiplyRows, productOfTransposed, valuesOf } from './ops';
import { scratch } from './scratch';
import { multiplySparse, picking, transposed } from './sparse';

interface States {
  units: number;
  /** [row, 4 × unit]: input, forget, candidate and output gates, after their activations. */
  gates: Float32Array;
  /** [row, unit]: the cells that each row starts from. */
  cellsBefore: Float32Array;
  /** [row, unit]: the tanh of the cells that it ends with. */
  squashed: Float32Array;
}

/** Takes one row through its gates, whose inputs are a stretch of `recurrent` plus one of `projected`. */
function activate(
  { units, gates, cellsBefore, squashed }: States,
  row: number,
  recurrent: Float32Array,
  slot: number,
  projected: Float32Array,
  word: number,
  cells: Float32Array,
  outputs: Float32Array,
): void {
  const start = row * 4 * units;
  for (let gate = 0; gate < 4; gate++) {
    // A sigmoid or, at a gain of 2, a tanh.
    const gain = gate === 2 ? 2 : 1;
    let from = (slot * 4 + gate) * units;
    let input = (word * 4 + gate) * units;
    for (let at = start + gate * units, end = at + units; at < end; at++, from++, input++)
      gates[at] = gain * sigmoid(gain * (recurrent[from] + projected[input])) + (1 - gain);
  }
  cellsBefore.set(cells.subarray(slot * units, (slot + 1) * units), row * units);
  for (let gate = start, at = row * units, carried = slot * units; gate < start + units; gate++, at++, carried++) {
    const cell = gates[gate + units] * cells[carried] + gates[gate] * gates[gate + 2 * units];
    const bounded = tanh(cell);
    cells[carried] = cell;
    squashed[at] = bounded;
    outputs[carried] = gates[gate + 3 * units] * bounded;
  }
}

/** Overwrites one row's gates with their gradients, and carries `cellGradients` one step back. */
function differentiate(
  { units, gates, cellsBefore, squashed }: States,
  row: number,
  slot: number,
  upstream: Float32Array,
  position: number,
  outputGradients: Float32Array,
  cellGradients: Float32Array,
): void {
  let gate = row * 4 * units;
  let carried = slot * units;
  let given = position * units;
  for (let at = row * units, end = at + units; at < end; at++, gate++, carried++, given++) {
    const input = gates[gate];
    const forget = gates[gate + units];
    const candidate = gates[gate + 2 * units];
    const exposure = gates[gate + 3 * units];
    const bounded = squashed[at];
    const pull = (outputGradients[carried] + upstream[given]) * exposure;
    const cell = cellGradients[carried] + pull * (1 - bounded * bounded);
    gates[gate] = cell * candidate * input * (1 - input);
    gates[gate + units] = cell * cellsBefore[at] * forget * (1 - forget);
    gates[gate + 2 * units] = cell * input * (1 - candidate * candidate);
    gates[gate + 3 * units] = pull * bounded * (1 - exposure);
    cellGradients[carried] = cell * forget;
  }
}

/** The back end copies what it is given, so a long product goes to it in blocks that stay in the cache. */
const BLOCK_ROWS = 1024;

/** (The outputs that each row starts from)ᵀ × (its gate gradients). */
function recurrentGradient(outputsBefore: Float32Array, { units, gates }: States, firstRow: number): tf.Tensor2D {
  const rows = outputsBefore.length / units;
  let total = tf.zeros<tf.Rank.R2>([units, 4 * units]);
  for (let start = firstRow; start < rows; start += BLOCK_ROWS) {
    const end = Math.min(rows, start + BLOCK_ROWS);
    const block = (values: Float32Array, width: number): tf.Tensor2D =>
      tf.tensor2d(values.subarray(start * width, end * width), [end - start, width]);
    total = tf.tidy(() => tf.add(total, productOfTransposed(block(outputsBefore, units), block(gates, 4 * units))));
  }
  return total;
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
  const rows = starts[sequences.length];
  const [units] = recurrent.shape;
  const order = [...sequences.keys()].sort((a, b) => sequences[b].length - sequences[a].length);
  const running = sequences[order[0]].map((_, time) => sequences.filter(({ length }) => length > time).length);
  const firstRows = startsOf(running);
  const words = new Int32Array(rows);
  const [gates, cellsBefore, squashed, outputsBefore] = [4, 1, 1, 1].map((width) => scratch(rows * width * units));
  const states = { units, gates, cellsBefore, squashed };
  const perSequence = (width = 1): Float32Array => new Float32Array(sequences.length * width * units);

  function forward(): Float32Array {
    const inputs = valuesOf(projected);
    const result = scratch((rows + 1) * units).fill(0, rows * units);
    const [cells, outputs] = [perSequence(), perSequence()];
    running.forEach((count, time) => {
      const before = outputs.subarray(0, count * units);
      outputsBefore.set(before, firstRows[time] * units);
      const terms = time > 0 ? multiplyRows(before, recurrent) : perSequence(4);
      for (let slot = 0, row = firstRows[time]; slot < count; slot++, row++) {
        words[row] = sequences[order[slot]][time];
        activate(states, row, terms, slot, inputs, words[row], cells, outputs);
        result.set(outputs.subarray(slot * units, (slot + 1) * units), (starts[order[slot]] + time) * units);
      }
    });
    return result;
  }

  function backward(upstream: Float32Array, turned: tf.Tensor2D): tf.Tensor2D[] {
    const [outputGradients, cellGradients] = [perSequence(), perSequence()];
    for (let time = running.length - 1; time >= 0; time--) {
      for (let slot = 0, row = firstRows[time]; slot < running[time]; slot++, row++)
        differentiate(states, row, slot, upstream, starts[order[slot]] + time, outputGradients, cellGradients);
      const step = gates.subarray(firstRows[time] * 4 * units, firstRows[time + 1] * 4 * units);
      if (time > 0) outputGradients.set(multiplyRows(step, turned));
    }
    const byWord = multiplySparse(transposed(picking(words), projected.shape[0]), gates, 4 * units);
    return [tf.tensor2d(byWord, projected.shape), recurrentGradient(outputsBefore, states, running[0] ?? 0)];
  }

  const outputs = fused([projected, recurrent], [recurrent], () => ({
    value: tf.tensor2d(forward(), [rows + 1, units]),
    gradients: (upstream, [saved]) => backward(valuesOf(upstream), tf.transpose(saved)),
  }));
  return { outputs, starts };
}
