import type { Gradient } from '../../adam';
import { addScaled, dot } from '../../arithmetic';
import { softmax } from '../../probability';
import { type Random, uniformArray } from '../../random';

/** A multiple of three. */
const STARTING_UNITS = 6;

/** A choice among some rows of features, or of none of them, which scores zero. */
export interface Choice {
  rows: Float32Array;
  /** The right row; the number of rows means "none". */
  answer: number;
  /** How many choices it stands for. */
  weight: number;
  /** The chance that an answer other than "none" would have shown by now. */
  visibility: number;
}

/**
 * Learning from delayed feedback: while no answer has shown, each candidate keeps this share of its chance.
 * `some` is the chance of any answer but "none".
 */
export const posterior = (some: number, visibility: number): number =>
  (1 - visibility) / (1 - visibility * some + 1e-9);

/**
 * A linear function of standardised features plus one small ReLU layer. All its weights are one
 * array: a row for each hidden unit and one for the linear part, each ending in a bias and an output weight.
 */
export class Scorer {
  private readonly stride: number;
  private readonly hidden: number;
  private readonly units: Float32Array;

  constructor(
    readonly weights: Float32Array,
    private readonly width: number,
  ) {
    this.stride = width + 2;
    this.hidden = weights.length / this.stride - 1;
    this.units = new Float32Array(this.hidden + 1);
  }

  /** Starts as the given linear function, which is what it stays close to when there is little to learn from. */
  static startingAt(linear: Float32Array, bias: number, random: Random, isVaried?: boolean[]): Scorer {
    const stride = linear.length + 2;
    const weights = uniformArray((STARTING_UNITS + 1) * stride, 1 / Math.sqrt(linear.length), random);
    for (let unit = 0; unit < STARTING_UNITS; unit++) {
      // Learning could never correct a weight on a feature that it does not see vary.
      for (let n = 0; n < linear.length; n++) if (isVaried?.[n] === false) weights[unit * stride + n] = 0;
    }
    weights.set([...linear, bias, 1], STARTING_UNITS * stride);
    return new Scorer(weights, linear.length);
  }

  /** One scorer that gives the mean of their scores: all their hidden units, and the mean linear part. */
  static meanOf(members: Scorer[]): Scorer {
    const [{ width, stride, hidden }] = members;
    const linearStart = members.length * hidden * stride;
    const weights = new Float32Array(linearStart + stride);
    members.forEach((member, n) => {
      weights.set(member.weights.subarray(0, hidden * stride), n * hidden * stride);
      addScaled(weights, linearStart, member.weights, hidden * stride, stride, 1 / members.length);
    });
    for (let output = stride - 1; output < linearStart; output += stride) weights[output] /= members.length;
    return new Scorer(weights, width);
  }

  /** A score for each row, and a final zero for "none". */
  scores(rows: Float32Array): Float64Array {
    const scores = new Float64Array(rows.length / this.width + 1);
    for (let n = 0; n < scores.length - 1; n++) scores[n] = this.activate(rows, n * this.width, this.units, 0);
    return scores;
  }

  /** The gradient of the mean cross-entropy. */
  gradient(choices: Choice[]): Gradient {
    const { weights, width, stride, hidden } = this;
    const values = new Float32Array(weights.length);
    for (const { rows, answer, weight, visibility } of choices) {
      const count = rows.length / width;
      const units = new Float32Array(count * (hidden + 1));
      const scores = new Float64Array(count + 1);
      for (let n = 0; n < count; n++) scores[n] = this.activate(rows, n * width, units, n * (hidden + 1));
      const chances = softmax(scores);
      const kept = answer < count ? 0 : posterior(1 - chances[count], visibility);
      for (let n = 0; n < count; n++) {
        const error = (weight * (chances[n] * (1 - kept) - Number(n === answer))) / choices.length;
        // Most candidates are rightly given next to no chance, and skipping them halves the work.
        if (Math.abs(error) * choices.length < 1e-3) continue;
        for (let unit = 0; unit <= hidden; unit++) {
          const activation = units[n * (hidden + 1) + unit];
          if (activation === 0 && unit < hidden) continue;
          const step = error * weights[unit * stride + width + 1];
          addScaled(values, unit * stride, rows, n * width, width, step);
          values[unit * stride + width] += step;
          if (unit < hidden) values[unit * stride + width + 1] += error * activation;
        }
      }
    }
    return { weights, values };
  }

  /**
   * Slopes such that Σ slope × (row − baseline) is exactly the difference between their scores.
   * Each hidden unit passes on the mean slope of its ReLU between the two, as in DeepLIFT.
   */
  slopes(row: Float32Array, baseline: Float32Array): Float32Array {
    const { weights, width, stride, hidden } = this;
    const slopes = new Float32Array(width);
    for (let unit = 0; unit <= hidden; unit++) {
      const [here, there] = [row, baseline].map((values) => this.inputTo(unit, values, 0));
      const passed =
        unit === hidden
          ? 1
          : here === there
            ? Number(here > 0)
            : (Math.max(0, here) - Math.max(0, there)) / (here - there);
      addScaled(slopes, 0, weights, unit * stride, width, passed * weights[unit * stride + width + 1]);
    }
    return slopes;
  }

  private inputTo(unit: number, rows: Float32Array, start: number): number {
    return (
      dot(this.weights, unit * this.stride, rows, start, this.width) + this.weights[unit * this.stride + this.width]
    );
  }

  private activate(rows: Float32Array, start: number, units: Float32Array, at: number): number {
    const { weights, width, stride, hidden } = this;
    units[at + hidden] = this.inputTo(hidden, rows, start);
    // Register blocking: three hidden units share each load of the row.
    for (let unit = 0; unit < hidden; unit += 3) {
      const [a, b, c] = [unit * stride, (unit + 1) * stride, (unit + 2) * stride];
      let [p, q, r] = [weights[a + width], weights[b + width], weights[c + width]];
      for (let n = 0; n < width; n++) {
        const value = rows[(start + n) | 0];
        p += value * weights[(a + n) | 0];
        q += value * weights[(b + n) | 0];
        r += value * weights[(c + n) | 0];
      }
      units[at + unit] = Math.max(0, p);
      units[at + unit + 1] = Math.max(0, q);
      units[at + unit + 2] = Math.max(0, r);
    }
    let score = 0;
    for (let unit = 0; unit <= hidden; unit++) score += units[at + unit] * weights[unit * stride + width + 1];
    return score;
  }
}
