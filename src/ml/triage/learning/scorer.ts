import { scratch } from '../../kernels/heap';
import { packingRoom } from '../../kernels/signatures';
import { softmax } from '../../probability';

/** A member's columns: its hidden units, and last its linear part. The product kernel takes eight at a time. */
export const UNITS = 8;
const LINEAR = UNITS - 1;
export const isLinear = (column: number): boolean => column % UNITS === LINEAR;

/** A choice among some rows of features, or of none of them, which scores zero. */
export interface Choice {
  rows: Float32Array;
  /** The right row; the number of rows means "none". */
  answer: number;
  /** How many choices it stands for. */
  weight: number;
  /** The chance that an answer other than "none" would have shown by now. */
  visibility: number;
  /** It answers a like question, so it is learnt but sets no chances. */
  isStandIn?: boolean;
}

/**
 * Learning from delayed feedback: while no answer has shown, each candidate keeps this share of its chance.
 * `some` is the chance of any answer but "none".
 */
export const posterior = (some: number, visibility: number): number =>
  (1 - visibility) / (1 - visibility * some + 1e-9);

/** A·B, or Aᵀ·B, in the scratch heap. */
function productOf(a: Float32Array, b: Float32Array, columns: number, isATransposed = false): Float32Array {
  const heap = scratch();
  const inner = b.length / columns;
  const rows = a.length / inner;
  const result = heap.floats(rows * columns);
  heap.borrow(() =>
    heap.run('multiply', result, a, b, rows, inner, columns, isATransposed, heap.floats(packingRoom(rows, inner))),
  );
  return result;
}

/**
 * The mean of some members, each a linear function plus one small ReLU layer. The weights are a matrix with a column
 * for each unit: a row for each feature, then one of biases and one of output weights.
 */
export class Scorer {
  readonly columns: number;

  constructor(
    readonly weights: Float32Array,
    readonly width: number,
  ) {
    this.columns = weights.length / (width + 2);
  }

  /** A score for each row, and a final zero for "none". */
  scores(rows: Float32Array): Float64Array {
    const members = this.columns / UNITS;
    const scores = new Float64Array(rows.length / this.width + 1);
    scratch().borrow(() => {
      const byMember = this.activate(rows).scores;
      for (let row = 0, n = 0; n < byMember.length; row++)
        for (let member = 0; member < members; member++) scores[row] += byMember[n++] / members;
    });
    return scores;
  }

  /** The gradient of the sum of the members' mean cross-entropies, so that each learns by itself. */
  gradient(choices: Choice[]): Float32Array {
    const { weights, width, columns } = this;
    const heap = scratch();
    const gradient = new Float32Array(weights.length);
    heap.borrow(() => {
      const rows = heap.floats(choices.reduce((total, choice) => total + choice.rows.length, 0));
      let filled = 0;
      for (const choice of choices) {
        rows.set(choice.rows, filled);
        filled += choice.rows.length;
      }
      const { inputs, scores } = this.activate(rows);
      const [biases, outputs] = [heap.floats(columns).fill(0), heap.floats(columns).fill(0)];
      const errors = this.errorsOf(scores, choices);
      const weighing = weights.subarray(-columns);
      heap.run('unitGradients', inputs, biases, outputs, weighing, errors, rows.length / width, columns / UNITS);
      // A linear part's output weight stays at one.
      for (let column = LINEAR; column < columns; column += UNITS) outputs[column] = 0;
      gradient.set(productOf(rows, inputs, columns, true));
      gradient.set(biases, width * columns);
      gradient.set(outputs, (width + 1) * columns);
    });
    return gradient;
  }

  /**
   * Slopes such that Σ slope × (row − baseline) is exactly the difference between their scores.
   * Each hidden unit passes on the mean slope of its ReLU between the two, as in DeepLIFT.
   */
  slopes(row: Float32Array, baseline: Float32Array): Float32Array {
    const { weights, width, columns } = this;
    const slopes = new Float32Array(width);
    scratch().borrow(() => {
      const [ofRow, ofBaseline] = [this.activate(row).inputs, this.activate(baseline).inputs];
      for (let column = 0; column < columns; column++) {
        const [here, there] = [ofRow[column], ofBaseline[column]];
        const rise = here === there ? Number(here > 0) : (Math.max(0, here) - Math.max(0, there)) / (here - there);
        const share = ((isLinear(column) ? 1 : rise) * weights[(width + 1) * columns + column] * UNITS) / columns;
        for (let n = 0; n < width; n++) slopes[n] += share * weights[n * columns + column];
      }
    });
    return slopes;
  }

  /** For each row, what each unit takes in, and each member's score. Both lie in the scratch heap. */
  private activate(rows: Float32Array): { inputs: Float32Array; scores: Float32Array } {
    const { weights, width, columns } = this;
    const inputs = productOf(rows, weights.subarray(0, width * columns), columns);
    const scores = scratch().floats(inputs.length / UNITS);
    const [biases, outputs] = [weights.subarray(-2 * columns, -columns), weights.subarray(-columns)];
    scratch().run('scoreUnits', scores, inputs, biases, outputs, rows.length / width, columns / UNITS);
    return { inputs, scores };
  }

  /** Replaces each member's scores by the loss's slopes in them. */
  private errorsOf(scores: Float32Array, choices: Choice[]): Float32Array {
    const members = this.columns / UNITS;
    let start = 0;
    for (const { rows, answer, weight, visibility } of choices) {
      const count = rows.length / this.width;
      const own = new Float64Array(count + 1);
      for (let member = 0; member < members; member++) {
        for (let n = 0; n < count; n++) own[n] = scores[start + n * members + member];
        const chances = softmax(own);
        const kept = answer < count ? 0 : posterior(1 - chances[count], visibility);
        for (let n = 0; n < count; n++)
          scores[start + n * members + member] =
            (weight * (chances[n] * (1 - kept) - +(n === answer))) / choices.length;
      }
      start += count * members;
    }
    return scores;
  }
}
