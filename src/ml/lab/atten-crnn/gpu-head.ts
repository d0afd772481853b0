// From a report's pooled features to its loss, and back, in one workgroup.
import type * as tf from '@tensorflow/tfjs';
import { type KeptBits, numbersFor } from '../classifier/dropout';
import { runGroups } from '../tensor/gpu/shader';
import type { DeviceWeights } from '../tensor/gpu/weights';
import { constantsOf } from './gpu-layout';

const LANES = 256;
const EACH_FEATURE = 'for (var column = lane; column < X; column += LANES)';
const EACH_PERSON = 'for (var person = lane; person < PEOPLE; person += LANES)';
/** Part 3 and beyond are the LSTM's positions, which have no gate. */
const FEATURE = 'let part = column / F; let own = column % F; let mine = column / LANES;';

/** `passed` holds in turn what is pooled, the features, and the gradients before the gates' tanh. */
const HEAD = `
  let lane = i32(localIndex);
  let report = i32(workgroupId.x);
  let row = report * HEAD;
  var pooled: Mine;
  var squashed: Mine;
  var gates: Mine;
  var scales: Mine;
  var byFeature: Mine;
  ${EACH_FEATURE} {
    ${FEATURE}
    pooled[mine] = peaks[report * PEAKS + column];
    if (part < 3) { pooled[mine] = max(0.0, pooled[mine] + state[TAPS_BIAS[part] + own]); }
    scales[mine] = f32(2 * ((kept[report * KEPT + column / 32] >> u32(column % 32)) & 1));
    passed[column] = pooled[mine];
    result[row + POOLED + column] = pooled[mine];
  }
  workgroupBarrier();
  ${EACH_FEATURE} {
    ${FEATURE}
    gates[mine] = 1.0;
    if (part >= 3) { continue; }
    let weights = GATE[part] + own;
    var total = state[GATE_BIAS[part] + own];
    for (var n = 0; n < F; n++) { total += passed[part * F + n] * state[weights + n * F]; }
    squashed[mine] = tanh(clamp(total, -15.0, 15.0));
    gates[mine] = 1.0 / (1.0 + exp(-squashed[mine]));
  }
  workgroupBarrier();
  ${EACH_FEATURE} {
    ${FEATURE}
    passed[column] = pooled[mine] * gates[mine] * scales[mine];
    result[row + column] = passed[column];
  }
  workgroupBarrier();

  ${EACH_PERSON} {
    var total = state[OUTPUT_BIAS + person];
    for (var n = 0; n < X; n++) { total += passed[n] * state[OUTPUT + n * PEOPLE + person]; }
    result[row + BY_LOGIT + person] = total;
  }
  storageBarrier();
  var highest = result[row + BY_LOGIT];
  for (var n = 1; n < PEOPLE; n++) { highest = max(highest, result[row + BY_LOGIT + n]); }
  var mass = 0.0;
  for (var n = 0; n < PEOPLE; n++) { mass += exp(result[row + BY_LOGIT + n] - highest); }
  storageBarrier();
  ${EACH_PERSON} {
    let chance = exp(result[row + BY_LOGIT + person] - highest) / mass;
    result[row + BY_LOGIT + person] = (chance - f32(answers[report] == person)) / f32(uniforms.outShape[0]);
  }
  storageBarrier();
  workgroupBarrier();

  ${EACH_FEATURE} {
    ${FEATURE}
    var total = 0.0;
    for (var n = 0; n < PEOPLE; n++) { total += result[row + BY_LOGIT + n] * state[OUTPUT + column * PEOPLE + n]; }
    byFeature[mine] = total * scales[mine];
    let slope = gates[mine] * (1.0 - gates[mine]) * (1.0 - squashed[mine] * squashed[mine]);
    passed[column] = byFeature[mine] * pooled[mine] * slope;
    result[row + BY_GATE + column] = passed[column];
  }
  workgroupBarrier();
  ${EACH_FEATURE} {
    ${FEATURE}
    var total = byFeature[mine] * gates[mine];
    if (part < 3) {
      let weights = GATE[part] + own * F;
      for (var n = 0; n < F; n++) { total += passed[part * F + n] * state[weights + n]; }
      total = select(0.0, total, pooled[mine] > 0.0);
    }
    result[row + BY_POOLED + column] = total;
  }`;

/** For each report: its features, what was pooled, and the gradients before the tanh, the ReLU and the softmax. */
export function runHead(device: DeviceWeights, peaks: tf.Tensor2D, answers: number[], kept: KeptBits): tf.Tensor2D {
  const [features, people] = device.shapes.output;
  return runGroups(
    {
      inputs: { state: device.state, peaks, kept, answers: Int32Array.from(answers) },
      shape: [answers.length, 4 * features + people],
      declarations: `${constantsOf(device)}
        const LANES = ${LANES}; const KEPT = ${numbersFor(features)};
        alias Mine = array<f32, (X + LANES - 1) / LANES>;
        var<workgroup> passed: array<f32, X>;`,
      body: HEAD,
    },
    { groups: answers.length, lanes: LANES },
  );
}
