import type { Names } from '../../numbering';
import { Best } from '../../search';
import { COHORT_NAMES } from './cohorts';

/** A cohort's share is smoothed towards the base rate by this many bugs. */
const SMOOTHING = 2;
export const COHORT_COUNT = COHORT_NAMES.length;
const OTHER_COHORTS = COHORT_NAMES.slice(1);
const logit = (chance: number): number => Math.log(chance / (1 - chance));

/** The base rate's log-odds, the classifier's score, and each other cohort's log-odds ratio to the base rate. */
export const LIFT_FEATURES = ['base', 'words', ...OTHER_COHORTS];
export const CLASS_FEATURES = [...LIFT_FEATURES, ...OTHER_COHORTS.map((name) => `${name}.share`)];

/** One report's tallies of each class in each cohort. */
export class Votes {
  constructor(
    private readonly names: Names,
    /** A row for each class, and a last one of zeros for any class that no bug has. */
    private readonly counts: Float32Array,
    private readonly totals: Float64Array,
    private readonly wordScore: (id: number) => number,
  ) {}

  /** Adds the class's `LIFT_FEATURES`, or all its `CLASS_FEATURES`, to a row. */
  describe(row: number[], name: string, withShares = true): void {
    const { counts, totals } = this;
    const id = this.names.find(name);
    const start = (id < 0 ? this.names.list.length : id) * COHORT_COUNT;
    const base = (counts[start] + 0.3) / (totals[0] + 1);
    const baseLogit = logit(base);
    row.push(baseLogit, id < 0 ? 0 : this.wordScore(id));
    for (let n = 1; n < COHORT_COUNT; n++)
      row.push(
        totals[n] > 0 ? logit((counts[start + n] + SMOOTHING * base) / (totals[n] + SMOOTHING + 1e-3)) - baseLogit : 0,
      );
    if (withShares) for (let n = 1; n < COHORT_COUNT; n++) row.push(counts[start + n] / (totals[n] + 0.5));
  }

  /** The classes with the most votes, every cohort counting alike. */
  leaders(count: number): string[] {
    const { counts, names } = this;
    const worth = this.totals.map((total) => 1 / (total + 0.5));
    const best = new Best(count);
    for (let id = 0; id < names.list.length; id++) {
      let score = 0;
      for (let n = 0; n < COHORT_COUNT; n++) score += counts[id * COHORT_COUNT + n] * worth[n];
      best.offer(id, score);
    }
    return best.items.map((id) => names.list[id]);
  }
}
