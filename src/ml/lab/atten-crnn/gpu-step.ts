// Atten-CRNN's gradients in a dozen dispatches. Differentiating ./network.ts takes about 170, and the GPU would wait
// while they are handed over. Here the three widths and the LSTM share each product, and each shader reads its weights
// where they lie.
import type * as tf from '@tensorflow/tfjs';
import type { Network } from '../classifier/network';
import { lstmGradients, lstmPlan, lstmStates } from '../tensor/gpu/lstm';
import { type Factor, runProduct } from '../tensor/gpu/product';
import { type CellShader, runCells, uploaded } from '../tensor/gpu/shader';
import { endToEnd, type Runs } from '../tensor/sequences';
import { transposed } from '../tensor/sparse';
import type { Sparse } from '../tensor/types';
import { runHead } from './gpu-head';
import { constantsOf } from './gpu-layout';

/** The width that a projected column belongs to. Part 3 is the LSTM. */
const PART_OF = `
  fn partOf(column: i32) -> i32 { return i32(column >= 3 * F) + i32(column >= 7 * F) + i32(column >= 12 * F); }`;

/** The LSTM's bias follows its weights, as one more row of them, which a column of ones picks up. */
const VECTOR = `
  fn vector(word: i32, place: i32) -> f32 { return select(1.0, state[WORDS + rows[word] * D + place], place < D); }`;
const JOINED = `${PART_OF}
  fn joined(place: i32, column: i32) -> f32 {
    let part = partOf(column);
    let at = (vec4(TAPS, LSTM) - vec4(FIRST_TAP, 12 * F))[part] + place * vec4(3 * F, 4 * F, 5 * F, 4 * UNITS)[part];
    return select(0.0, state[at + column], place < D || part == 3);
  }`;

/** A filter's best window, or a position's highest unit: its value, and which it is. */
const PEAKS = `
  let part = column / F;
  let start = starts[row];
  let steps = starts[row + 1] - start;
  let time = column - 3 * F;
  var highest = 0.0;
  var winner = 0;
  if (part < 3) {
    let taps = min(part + 3, steps);
    let own = FIRST_TAP[part] + column % F;
    for (var window = 0; window <= steps - taps; window++) {
      var response = 0.0;
      for (var tap = 0; tap < 5; tap++) {
        response += select(0.0, projected[words[start + window + tap] * T + own + tap * F], tap < taps);
      }
      if (window == 0 || response > highest) { highest = response; winner = window; }
    }
  } else if (time < steps) {
    for (var unit = 0; unit < UNITS; unit++) {
      let value = states[(start + time) * STATE_WIDTH + unit];
      if (unit == 0 || value > highest) { highest = value; winner = unit; }
    }
  }
  result[row * PEAKS + column] = highest;
  result[row * PEAKS + WINNER + column] = f32(winner);`;

const BY_OUTPUT =
  'select(0.0, head[run * HEAD + BY_POOLED + 3 * F + time], i32(peaks[run * PEAKS + WINNER + 3 * F + time]) == unit)';

/** A word sums over the places where it stands, so no two lanes write one cell. */
const BY_PROJECTED = `
  let part = partOf(column);
  var total = 0.0;
  if (part == 3) {
    for (var entry = firsts[row]; entry < firsts[row + 1]; entry++) {
      total += byLstmGate[(starts[reports[entry]] + i32(times[entry])) * 4 * UNITS + column - 12 * F];
    }
  } else {
    let tap = f32((column - FIRST_TAP[part]) / F);
    let feature = part * F + column % F;
    for (var entry = firsts[row]; entry < firsts[row + 1]; entry++) {
      let hasWon = peaks[reports[entry] * PEAKS + WINNER + feature] + tap == times[entry];
      total += select(0.0, head[reports[entry] * HEAD + BY_POOLED + feature], hasWon);
    }
  }
  result[index] = total;`;

const overReports = (...factors: string[]): string => `
  for (var n = 0; n < uniforms.headShape[0]; n++) {
    total += ${factors.map((place) => `head[n * HEAD + ${place}]`).join(' * ')};
  }`;

/** All the layers after the word vectors, in their order. */
const BY_WEIGHT = `
  let at = TAPS[0] + index;
  let part = i32(at >= TAPS[1]) + i32(at >= TAPS[2]);
  var total = 0.0;
  if (at >= OUTPUT_BIAS) { ${overReports('BY_LOGIT + at - OUTPUT_BIAS')} }
  else if (at >= OUTPUT) { ${overReports('(at - OUTPUT) / PEOPLE', 'BY_LOGIT + (at - OUTPUT) % PEOPLE')} }
  else if (at >= RECURRENT) { total = byRecurrent[at - RECURRENT]; }
  else if (at >= LSTM) { total = byJoined[(at - LSTM) / (4 * UNITS) * T + 12 * F + (at - LSTM) % (4 * UNITS)]; }
  else if (at >= GATE_BIAS[part]) { ${overReports('BY_GATE + part * F + at - GATE_BIAS[part]')} }
  else if (at >= GATE[part]) {
    let cell = at - GATE[part];
    ${overReports('POOLED + part * F + cell / F', 'BY_GATE + part * F + cell % F')}
  } else if (at >= TAPS_BIAS[part]) { ${overReports('BY_POOLED + part * F + at - TAPS_BIAS[part]')} }
  else {
    let cell = at - TAPS[part];
    total = byJoined[cell / ((part + 3) * F) * T + FIRST_TAP[part] + cell % ((part + 3) * F)];
  }
  result[index] = total;`;

/** For each word, the reports that it stands in, and at what time. */
function placesOfWords({ words, starts }: Runs, wordCount: number): Sparse {
  const times = new Float32Array(words.length);
  for (let report = 0; report < starts.length - 1; report++)
    for (let position = starts[report]; position < starts[report + 1]; position++)
      times[position] = position - starts[report];
  return transposed({ starts, columns: words, values: times }, wordCount);
}

const alongInner = (cell: string): Factor => ({ cell, isInnerFastest: true });
const acrossInner = (cell: string): Factor => ({ cell, isInnerFastest: false });

export const gpuGradients: Network['gpuGradients'] = (batch, answers, kept) => (device) => {
  const { state, shapes, offsets } = device;
  const constants = constantsOf(device);
  const [[, wordWidth], [filters], [units], [features]] = [
    shapes.words,
    shapes.gate3,
    shapes.lstmRecurrent,
    shapes.output,
  ];
  const [wordCount, columns] = [batch.words.length, 12 * filters + 4 * units];
  const runs = endToEnd(batch.sequences);
  const plan = lstmPlan(runs, units, state, offsets.lstmRecurrent);
  const { words, starts } = plan;
  const rows = uploaded(batch.words);
  const cells = (shader: CellShader): tf.Tensor2D => runCells({ ...shader, declarations: constants + PART_OF });

  const projected = runProduct({
    inputs: { state, rows },
    declarations: constants + VECTOR + JOINED,
    shape: [wordCount, columns],
    inner: wordWidth + 1,
    left: alongInner('vector(row, inner)'),
    right: acrossInner('joined(inner, column)'),
  });
  const states = lstmStates(projected, plan);
  const peaks = cells({
    inputs: { projected, states, words, starts },
    shape: [answers.length, features],
    resultsPerCell: 2,
    body: PEAKS,
  });
  const head = runHead(device, peaks, answers, kept);

  const upstream = { inputs: { peaks, head }, declarations: constants, pull: BY_OUTPUT };
  const [byLstmGate, byRecurrent] = lstmGradients(upstream, states, plan);
  const { starts: firsts, columns: reports, values: times } = placesOfWords(runs, wordCount);
  const byProjected = cells({
    inputs: { firsts, reports, times, starts, peaks, head, byLstmGate },
    shape: projected.shape,
    body: BY_PROJECTED,
  });
  const byJoined = runProduct({
    inputs: { state, rows, byProjected },
    declarations: constants + VECTOR,
    shape: [wordWidth + 1, columns],
    inner: wordCount,
    left: acrossInner('vector(inner, row)'),
    right: acrossInner('byProjected[inner * T + column]'),
  });
  return {
    words: runProduct({
      inputs: { state, byProjected },
      declarations: constants + JOINED,
      shape: [wordCount, wordWidth],
      inner: columns,
      left: alongInner('byProjected[row * T + inner]'),
      right: alongInner('joined(column, inner)'),
    }),
    taps3: cells({
      inputs: { head, byJoined, byRecurrent },
      shape: [1, state.shape[1] - offsets.taps3],
      body: BY_WEIGHT,
    }),
  };
};
