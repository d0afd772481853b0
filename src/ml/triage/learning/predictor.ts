import { range, sum } from '../../../shared/collections';
import { addScaled } from '../../arithmetic';
import { softmax } from '../../probability';
import { type Calibration, calibrated } from './calibration';
import { type Choice, Scorer } from './scorer';

/** Keeps a rare feature from being scaled up without limit. */
const SMALLEST_SPREAD = 0.15;

/** Standardises features, and drops those that never varied and have no prior weight. */
export class Scaler {
  readonly width: number;

  /** For each feature kept: its column, its mean, and one over its spread. */
  constructor(readonly table: Float32Array) {
    this.width = table.length / 3;
  }

  static fittedTo(choices: Choice[], priors: number[]): Scaler {
    const width = priors.length;
    const [sums, squares] = [new Float64Array(width), new Float64Array(width)];
    for (const { rows } of choices) {
      for (let start = 0; start < rows.length; start += width) {
        for (let n = 0; n < width; n++) {
          sums[n] += rows[start + n];
          squares[n] += rows[start + n] * rows[start + n];
        }
      }
    }
    const count = Math.max(1, sum(choices.map(({ rows }) => rows.length / width)));
    const table = range(width).flatMap((n) => {
      const variance = squares[n] / count - (sums[n] / count) ** 2;
      const spread = variance > 1e-8 ? Math.sqrt(variance) : 0;
      return spread > 0 || priors[n] !== 0 ? [n, sums[n] / count, 1 / (spread + SMALLEST_SPREAD)] : [];
    });
    return new Scaler(Float32Array.from(table));
  }

  scaled(rows: Float32Array, fullWidth: number): Float32Array {
    const { table, width } = this;
    const scaled = new Float32Array((rows.length / fullWidth) * width);
    for (let start = 0, cell = 0; start < rows.length; start += fullWidth)
      for (let n = 0; n < table.length; n += 3)
        scaled[cell++] = (rows[start + (table[n] | 0)] - table[n + 1]) * table[n + 2];
    return scaled;
  }

  /** A linear function of the raw features, as one of the scaled. */
  rescaled(weights: number[]): { linear: Float32Array; offset: number; isVaried: boolean[] } {
    const kept = range(this.width).map((n) => this.table.subarray(3 * n, 3 * n + 3));
    return {
      linear: Float32Array.from(kept, ([column, , factor]) => weights[column] / factor),
      offset: sum(kept.map(([column, mean]) => weights[column] * mean)),
      isVaried: kept.map(([, , factor]) => factor < Math.fround(1 / SMALLEST_SPREAD)),
    };
  }
}

/** Some candidates, and a row of features for each. */
export interface Described<Candidate = unknown> {
  candidates: Candidate[];
  rows: Float32Array;
}

/** A trained scorer, with its scaling and calibration. */
export class Predictor {
  readonly scorer: Scorer;

  constructor(
    weights: Float32Array,
    readonly scaler: Scaler,
    readonly calibration: Calibration,
  ) {
    this.scorer = new Scorer(weights, scaler.width);
  }

  /** Each candidate's log-odds against "none", and a final zero for that. */
  logits({ candidates, rows }: Described): Float64Array {
    const scaled = this.scaler.scaled(rows, rows.length / candidates.length || 1);
    return calibrated(this.scorer.scores(scaled), this.calibration);
  }

  /** If they are not exclusive, each candidate is a choice of its own against "none". */
  chances(described: Described, isExclusive = true): number[] {
    const logits = this.logits(described);
    const chances = isExclusive ? softmax(logits) : logits.map((logit) => 1 / (1 + Math.exp(-logit)));
    return Array.from(chances.subarray(0, -1));
  }

  /** Each feature's part in the gap between a row's log-odds and those of the rivals' mean row, which are `baseline`. */
  attribute(row: Float32Array, rivals: Float32Array): { slopes: number[]; contributions: number[]; baseline: number } {
    const { scaler, scorer, calibration } = this;
    const width = row.length;
    const mean = rivals.length > 0 ? new Float32Array(width) : row;
    for (let start = 0; start < rivals.length; start += width)
      addScaled(mean, 0, rivals, start, width, width / rivals.length);
    const slopes = Array<number>(width).fill(0);
    scorer.slopes(scaler.scaled(row, width), scaler.scaled(mean, width)).forEach((slope, n) => {
      slopes[scaler.table[3 * n]] = slope * calibration.scale * scaler.table[3 * n + 2];
    });
    const [baseline] = this.logits({ candidates: [null], rows: mean });
    return { slopes, contributions: slopes.map((slope, n) => slope * (row[n] - mean[n])), baseline };
  }
}
