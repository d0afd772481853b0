// What the shaders of Atten-CRNN's GPU step know of the network. A report's X features are 3 × F filters, widths 3 to 5,
// and then one for each position. A word is projected to T columns: every width's taps, and then the LSTM's gates.
import { STATES_PER_UNIT } from '../tensor/gpu/lstm';
import type { DeviceWeights } from '../tensor/gpu/weights';

/** The network's sizes, where each layer starts in `state`, and where each part starts in a row of `peaks` or `head`. */
export function constantsOf({ shapes, offsets: at }: DeviceWeights): string {
  const byWidth = (nameOf: (width: number) => string): string => `vec3(${[3, 4, 5].map((width) => at[nameOf(width)])})`;
  return `
    const D = ${shapes.words[1]}; const F = ${shapes.gate3[0]}; const UNITS = ${shapes.lstmRecurrent[0]};
    const X = ${shapes.output[0]}; const PEOPLE = ${shapes.output[1]}; const T = 12 * F + 4 * UNITS;
    const STATE_WIDTH = ${STATES_PER_UNIT} * UNITS; const FIRST_TAP = vec3(0, 3 * F, 7 * F);
    const WORDS = ${at.words}; const OUTPUT = ${at.output}; const OUTPUT_BIAS = ${at.outputBias};
    const LSTM = ${at.lstm}; const RECURRENT = ${at.lstmRecurrent};
    const TAPS = ${byWidth((width) => `taps${width}`)}; const TAPS_BIAS = ${byWidth((width) => `taps${width}Bias`)};
    const GATE = ${byWidth((width) => `gate${width}`)}; const GATE_BIAS = ${byWidth((width) => `gate${width}Bias`)};
    const WINNER = X; const PEAKS = 2 * X;
    const POOLED = X; const BY_GATE = 2 * X; const BY_POOLED = 3 * X; const BY_LOGIT = 4 * X; const HEAD = 4 * X + PEOPLE;`;
}
