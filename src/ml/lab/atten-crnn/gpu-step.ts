// Atten-CRNN's gradients in two dozen dispatches. Differentiating ./network.ts takes about 170, and the GPU would wait
// while they are handed over. Here the three widths and the LSTM share each product, and each shader reads its weights
// where they lie. A report's features are 3 × F filters, widths 3 to 5, and then one for each position.
import * as tf from '@tensorflow/tfjs';
import type { Network } from '../classifier/network';
import { lstmGradients, lstmStates } from '../tensor/gpu/lstm';
import { runCells, type Shader } from '../tensor/gpu/shader';
import type { DeviceWeights } from '../tensor/gpu/weights';
import { endToEnd } from '../tensor/sequences';
import { picking, transposed } from '../tensor/sparse';

type Cells = (shape: Shader['shape'], inputs: Shader['inputs'], body: string) => tf.Tensor2D;

/** Runs shaders that know the network's sizes, and where each layer starts in `state`. */
function shadersFor({ shapes, offsets: at }: DeviceWeights): Cells {
  const byWidth = (nameOf: (width: number) => string): string => `vec3(${[3, 4, 5].map((width) => at[nameOf(width)])})`;
  const constants = `
    const D = ${shapes.words[1]}; const F = ${shapes.gate3[0]}; const U = ${shapes.lstmRecurrent[0]};
    const X = ${shapes.output[0]}; const PEOPLE = ${shapes.output[1]}; const T = 12 * F + 4 * U;
    const WORDS = ${at.words}; const OUTPUT = ${at.output}; const OUTPUT_BIAS = ${at.outputBias};
    const LSTM = ${at.lstm}; const RECURRENT = ${at.lstmRecurrent};
    const TAPS = ${byWidth((width) => `taps${width}`)}; const TAPS_BIAS = ${byWidth((width) => `taps${width}Bias`)};
    const GATE = ${byWidth((width) => `gate${width}`)}; const GATE_BIAS = ${byWidth((width) => `gate${width}Bias`)};
    const FIRST_TAP = vec3(0, 3 * F, 7 * F);`;
  return (shape, inputs, body) => runCells({ inputs, shape, body: constants + body });
}

/** For a column of the features. Part 3 and beyond are the LSTM's positions. */
const FEATURE = 'let part = column / F; let own = column % F;';
/** For a column of the joined weights that belongs to a convolution. */
const TAP = 'let part = i32(column >= 3 * F) + i32(column >= 7 * F); let place = column - FIRST_TAP[part];';
const STEPS = 'let start = starts[row]; let steps = starts[row + 1] - start; let time = column - 3 * F;';
const GATE_OPENING = 'let gate = 1.0 / (1.0 + exp(-squashed[index]));';
const responseAt = (window: string): string => `
  var response = 0.0;
  for (var tap = 0; tap < min(part + 3, steps); tap++) {
    response += projected[words[start + ${window} + tap] * T + FIRST_TAP[part] + tap * F + own];
  }`;

/** The LSTM's bias follows its weights, as one more row of them, which a column of ones picks up. */
const VECTORS =
  'result[index] = select(f32(column == D), state[WORDS + rows[row] * D + min(column, D - 1)], column < D);';
const JOINED = `${TAP}
  if (column >= 12 * F) { result[index] = select(0.0, state[LSTM + min(row, D) * 4 * U + column - 12 * F], row <= D); }
  else { result[index] = select(0.0, state[TAPS[part] + min(row, D - 1) * (part + 3) * F + place], row < D); }`;

/** A filter's best window, or a position's highest unit. */
const WINNERS = `${FEATURE} ${STEPS}
  var highest = 0.0;
  var winner = 0;
  if (part < 3) {
    for (var window = 0; window <= max(0, steps - part - 3); window++) {
      ${responseAt('window')}
      if (window == 0 || response > highest) { highest = response; winner = window; }
    }
  } else if (time < steps) {
    for (var unit = 0; unit < U; unit++) {
      let value = states[(start + time) * 6 * U + unit];
      if (unit == 0 || value > highest) { highest = value; winner = unit; }
    }
  }
  result[index] = f32(winner);`;

const POOLED = `${FEATURE} ${STEPS}
  let winner = i32(winners[index]);
  result[index] = 0.0;
  if (part < 3) { ${responseAt('winner')} result[index] = max(0.0, response + state[TAPS_BIAS[part] + own]); }
  else if (time < steps) { result[index] = states[(start + time) * 6 * U + winner]; }`;

const SQUASHED = `${FEATURE}
  result[index] = 0.0;
  if (part >= 3) { return; }
  var total = state[GATE_BIAS[part] + own];
  for (var n = 0; n < F; n++) { total += pooled[row * X + part * F + n] * state[GATE[part] + n * F + own]; }
  result[index] = tanh(clamp(total, -15.0, 15.0));`;

const FEATURES = `${GATE_OPENING} result[index] = pooled[index] * select(1.0, gate, column < 3 * F) * dropout[index];`;

const LOGITS = `
  var total = state[OUTPUT_BIAS + column];
  for (var n = 0; n < X; n++) { total += features[row * X + n] * state[OUTPUT + n * PEOPLE + column]; }
  result[index] = total;`;

const LOG_TOTALS = `
  var highest = logits[row * PEOPLE];
  for (var n = 1; n < PEOPLE; n++) { highest = max(highest, logits[row * PEOPLE + n]); }
  var total = 0.0;
  for (var n = 0; n < PEOPLE; n++) { total += exp(logits[row * PEOPLE + n] - highest); }
  result[index] = highest + log(total);`;

const BY_LOGIT = `
  result[index] = (exp(logits[index] - totals[row]) - f32(answers[row] == column)) / f32(uniforms.outShape[0]);`;

const BY_FEATURE = `
  var total = 0.0;
  for (var n = 0; n < PEOPLE; n++) { total += byLogit[row * PEOPLE + n] * state[OUTPUT + column * PEOPLE + n]; }
  result[index] = total * dropout[index];`;

/** Before the gate's tanh. */
const BY_GATE = `${GATE_OPENING}
  result[index] = byFeature[index] * pooled[index] * gate * (1.0 - gate) * (1.0 - squashed[index] * squashed[index]);`;

/** Before the ReLU. */
const BY_POOLED = `${FEATURE} ${GATE_OPENING}
  if (part >= 3) { result[index] = byFeature[index]; return; }
  var total = byFeature[index] * gate;
  for (var n = 0; n < F; n++) { total += byGate[row * X + part * F + n] * state[GATE[part] + own * F + n]; }
  result[index] = select(0.0, total, pooled[index] > 0.0);`;

const BY_OUTPUT = 'result[index] = select(0.0, byPooled[cells[row]], i32(winners[cells[row]]) == column);';

/** A word sums over the positions where it stands, so no two lanes write one cell. */
const BY_PROJECTED = `${TAP}
  var total = 0.0;
  for (var entry = firsts[row]; entry < firsts[row + 1]; entry++) {
    let position = positions[entry];
    if (column >= 12 * F) { total += byLstmGate[position * 4 * U + column - 12 * F]; continue; }
    let time = cells[position] % X - 3 * F;
    let cell = cells[position] / X * X + part * F + place % F;
    if (i32(winners[cell]) + place / F == time) { total += byPooled[cell]; }
  }
  result[index] = total;`;

const overReports = (term: string): string => `for (var n = 0; n < uniforms.pooledShape[0]; n++) { total += ${term}; }`;

/** All the layers after the word vectors, in their order. */
const BY_WEIGHT = `
  let at = TAPS[0] + index;
  let part = i32(at >= TAPS[1]) + i32(at >= TAPS[2]);
  var total = 0.0;
  if (at >= OUTPUT_BIAS) { ${overReports('byLogit[n * PEOPLE + at - OUTPUT_BIAS]')} }
  else if (at >= OUTPUT) {
    ${overReports('features[n * X + (at - OUTPUT) / PEOPLE] * byLogit[n * PEOPLE + (at - OUTPUT) % PEOPLE]')}
  } else if (at >= RECURRENT) { total = byRecurrent[at - RECURRENT]; }
  else if (at >= LSTM) { total = byJoined[(at - LSTM) / (4 * U) * T + 12 * F + (at - LSTM) % (4 * U)]; }
  else if (at >= GATE_BIAS[part]) { ${overReports('byGate[n * X + part * F + at - GATE_BIAS[part]]')} }
  else if (at >= GATE[part]) {
    let cell = at - GATE[part];
    ${overReports('pooled[n * X + part * F + cell / F] * byGate[n * X + part * F + cell % F]')}
  } else if (at >= TAPS_BIAS[part]) { ${overReports('byPooled[n * X + part * F + at - TAPS_BIAS[part]]')} }
  else {
    let cell = at - TAPS[part];
    total = byJoined[cell / ((part + 3) * F) * T + FIRST_TAP[part] + cell % ((part + 3) * F)];
  }
  result[index] = total;`;

export const gpuGradients: Network['gpuGradients'] = (batch, answerList, dropout) => (device) => {
  const { state, shapes, offsets } = device;
  const run = shadersFor(device);
  const [[, wordWidth], [filters], [units], [width, people]] = [
    shapes.words,
    shapes.gate3,
    shapes.lstmRecurrent,
    shapes.output,
  ];
  const [reports, wordCount, columns] = [answerList.length, batch.words.length, 12 * filters + 4 * units];
  // TensorFlow.js multiplies fastest where every side is a multiple of four.
  const inputs = 4 * Math.ceil((wordWidth + 1) / 4);
  const perFeature: Shader['shape'] = [reports, width];
  const runs = endToEnd(batch.sequences);

  const vectors = run([wordCount, inputs], { state, rows: batch.words }, VECTORS);
  const joined = run([inputs, columns], { state }, JOINED);
  const projected = tf.matMul<tf.Tensor2D>(vectors, joined);
  const recurrent = device.layer('lstmRecurrent');
  const states = lstmStates(projected, recurrent, runs);
  const winners = run(perFeature, { projected, states, ...runs }, WINNERS);
  const pooled = run(perFeature, { state, projected, states, winners, ...runs }, POOLED);
  const squashed = run(perFeature, { state, pooled }, SQUASHED);
  const features = run(perFeature, { pooled, squashed, dropout }, FEATURES);
  const logits = run([reports, people], { state, features }, LOGITS);
  const totals = run([reports, 1], { logits }, LOG_TOTALS);

  // Each position's cell among the features.
  const cells = new Int32Array(runs.words.length);
  batch.sequences.forEach(({ length }, report) => {
    for (let time = 0; time < length; time++) cells[runs.starts[report] + time] = report * width + 3 * filters + time;
  });
  const { starts: firsts, columns: positions } = transposed(picking(runs.words), wordCount);

  const byLogit = run(logits.shape, { logits, totals, answers: Int32Array.from(answerList) }, BY_LOGIT);
  const byFeature = run(perFeature, { state, byLogit, dropout }, BY_FEATURE);
  const byGate = run(perFeature, { byFeature, pooled, squashed }, BY_GATE);
  const byPooled = run(perFeature, { state, byFeature, byGate, pooled, squashed }, BY_POOLED);
  const byOutput = run([states.shape[0], units], { byPooled, winners, cells }, BY_OUTPUT);
  const [byLstmGate, byRecurrent] = lstmGradients(byOutput, states, recurrent, runs);
  const byProjected = run(projected.shape, { firsts, positions, cells, winners, byPooled, byLstmGate }, BY_PROJECTED);
  const byJoined = tf.matMul(vectors, byProjected, true);
  const byVector = tf.matMul<tf.Tensor2D>(byProjected, joined, false, true);
  const parts = { features, pooled, byLogit, byGate, byPooled, byJoined, byRecurrent };
  return {
    words: tf.slice(byVector, [0, 0], [wordCount, wordWidth]),
    taps3: run([1, state.shape[1] - offsets.taps3], parts, BY_WEIGHT),
  };
};
