import { addScaled } from '../../arithmetic';
import { softmax } from '../../probability';
import { type Calibration, calibrated } from './calibration';
import type { Scorer } from './scorer';

/** Some candidates, and a row of features for each. */
export interface Described<Candidate = unknown> {
  candidates: Candidate[];
  rows: Float32Array;
}

/** A trained scorer, with its calibration. */
export class Predictor {
  constructor(
    readonly scorer: Scorer,
    readonly calibration: Calibration,
  ) {}

  /** Each candidate's log-odds against "none", and a final zero for that. */
  logits({ rows }: Pick<Described, 'rows'>): Float64Array {
    return calibrated(this.scorer.scores(rows), this.calibration);
  }

  /** If they are not exclusive, each candidate is a choice of its own against "none". */
  chances(described: Pick<Described, 'rows'>, isExclusive = true): number[] {
    const logits = this.logits(described);
    const chances = isExclusive ? softmax(logits) : logits.map((logit) => 1 / (1 + Math.exp(-logit)));
    return Array.from(chances.subarray(0, -1));
  }

  /** Each feature's part in the gap between a row's log-odds and those of the rivals' mean row, which are `baseline`. */
  attribute(row: Float32Array, rivals: Float32Array): { slopes: number[]; contributions: number[]; baseline: number } {
    const { scorer, calibration } = this;
    const width = row.length;
    const mean = rivals.length > 0 ? new Float32Array(width) : row;
    for (let start = 0; start < rivals.length; start += width)
      addScaled(mean, 0, rivals, start, width, width / rivals.length);
    const slopes = Array.from(scorer.slopes(row, mean), (slope) => slope * calibration.scale);
    const [baseline] = this.logits({ rows: mean });
    return { slopes, contributions: slopes.map((slope, n) => slope * (row[n] - mean[n])), baseline };
  }
}
