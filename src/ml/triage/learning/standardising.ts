import { type Choice, isLinear, Scorer, UNITS } from './scorer';

/** Keeps a rare feature from being scaled up without limit. */
const SMALLEST_SPREAD = 0.15;

/** A linear function of the features. */
export interface Prior {
  bias: number;
  weights: number[];
}

export function scorerFor({ bias, weights }: Prior, members = 1): Scorer {
  const columns = members * UNITS;
  const linear = [...weights, bias, 1];
  const matrix = new Float32Array(linear.length * columns).map((_, n) =>
    isLinear(n) ? linear[Math.floor(n / columns)] : 0,
  );
  return new Scorer(matrix, weights.length);
}

/**
 * Learning moves departures from the prior, which weigh standardised features. This carries them to the features' own
 * units, and gradients back, so that no row has to be scaled. A feature that never varied keeps its prior.
 */
export class Standardising {
  private readonly means: Float64Array;
  private readonly factors: Float64Array;

  constructor(
    choices: Choice[],
    private readonly prior: Scorer,
  ) {
    const { width } = prior;
    const [sums, squares] = [new Float64Array(width), new Float64Array(width)];
    let count = 0;
    for (const { rows } of choices) {
      for (let cell = 0; cell < rows.length; count++) {
        for (let n = 0; n < width; n++, cell++) {
          sums[n] += rows[cell];
          squares[n] += rows[cell] * rows[cell];
        }
      }
    }
    this.means = sums.map((total) => total / Math.max(1, count));
    this.factors = squares.map((total, n) => {
      const variance = total / count - this.means[n] ** 2;
      return variance > 1e-8 ? 1 / (Math.sqrt(variance) + SMALLEST_SPREAD) : 0;
    });
  }

  scorerWith(departures: Float32Array): Scorer {
    const { width, columns } = this.prior;
    const weights = this.prior.weights.slice();
    const biases = width * columns;
    for (let n = 0, cell = 0; n < width; n++) {
      for (let column = 0; column < columns; column++, cell++) {
        const change = departures[cell] * this.factors[n];
        weights[cell] += change;
        weights[biases + column] -= change * this.means[n];
      }
    }
    for (let cell = biases; cell < weights.length; cell++) weights[cell] += departures[cell];
    return new Scorer(weights, width);
  }

  /** Turns a scorer's gradient, in place, into that of its departures. */
  carryBack(gradient: Float32Array): Float32Array {
    const { width, columns } = this.prior;
    for (let n = 0, cell = 0; n < width; n++) {
      for (let column = 0; column < columns; column++, cell++)
        gradient[cell] = this.factors[n] * (gradient[cell] - this.means[n] * gradient[width * columns + column]);
    }
    return gradient;
  }
}
