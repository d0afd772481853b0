import { range, sum } from '../../../shared/collections';
import type { Task } from '../../../shared/task';
import { Adam } from '../../adam';
import { addScaled, dot } from '../../arithmetic';
import type { ScoredCase } from '../../probability';
import type { Random } from '../../random';
import { type Calibration, calibrated, fitCalibration } from './calibration';
import { type Choice, Scorer } from './scorer';

const BATCH = 32;
const LEARNING_RATE = 6e-3;
const PASSES = 4;
const PULL_TO_START = 0.3;
/** An ensemble of scorers from different random starts, averaged to cut variance. */
const MEMBERS = 3;
/** A choice this many places older is drawn half as often. */
const HALF_LIFE = 1500;
const HELD_OUT = { share: 0.25, most: 600, fewest: 25 };

/** A trained scorer, with its standardisation and calibration. */
export class Predictor {
  readonly scorer: Scorer;

  /** `standard` holds each feature's mean, then one over its spread. */
  constructor(
    weights: Float32Array,
    readonly standard: Float32Array,
    readonly calibration: Calibration,
  ) {
    this.scorer = new Scorer(weights, standard.length / 2);
  }

  /** Calibrated log-odds of each row against "none", which comes last. It standardises the rows in place. */
  logits(rows: Float32Array): Float64Array {
    return calibrated(this.scorer.scores(standardise(rows, this.standard)), this.calibration);
  }

  /** Each feature's part in the gap between a row's log-odds and those of the rivals' mean row, which are `baseline`. */
  attribute(row: Float32Array, rivals: Float32Array): { slopes: number[]; contributions: number[]; baseline: number } {
    const width = row.length;
    const mean = rivals.length > 0 ? new Float32Array(width) : row.slice();
    for (let start = 0; start < rivals.length; start += width)
      addScaled(mean, 0, rivals, start, width, width / rivals.length);
    const baseline = this.logits(mean)[0];
    const ratios = this.scorer.slopes(standardise(row, this.standard), mean);
    const slopes = Array.from(ratios, (slope) => slope * this.calibration.scale);
    return {
      slopes: slopes.map((slope, n) => slope * this.standard[width + n]),
      contributions: slopes.map((slope, n) => slope * (row[n] - mean[n])),
      baseline,
    };
  }
}

/** In place. */
function standardise(rows: Float32Array, standard: Float32Array): Float32Array {
  const width = standard.length / 2;
  for (let start = 0; start < rows.length; start += width) {
    for (let n = 0; n < width; n++) rows[start + n] = (rows[start + n] - standard[n]) * standard[width + n];
  }
  return rows;
}

function standardOf(choices: Choice[], width: number): Float32Array {
  const sums = new Float64Array(2 * width);
  for (const { rows } of choices) {
    for (let start = 0; start < rows.length; start += width) {
      for (let n = 0; n < width; n++) {
        sums[n] += rows[start + n];
        sums[width + n] += rows[start + n] ** 2;
      }
    }
  }
  const count = Math.max(1, sum(choices.map(({ rows }) => rows.length / width)));
  const means = range(width).map((n) => sums[n] / count);
  const spreads = means.map((mean, n) => Math.sqrt(Math.max(0, sums[width + n] / count - mean ** 2)));
  return Float32Array.from([...means, ...spreads.map((spread) => 1 / (spread + 0.15))]);
}

/** The linear scorer that learning starts from and is pulled towards. It decides while examples are few. */
export interface Prior {
  bias: number;
  /** By feature name, in the feature's own units. */
  weights: Record<string, number>;
}

export interface Learnt {
  predictor: Predictor;
  /** The newest choices' logits from before they were learnt; none if there were too few to spare. */
  heldOut: ScoredCase[];
}

/** Learns the older choices, calibrates on the newest, and then learns those too. `choices` come oldest first. */
export async function learnPredictor(
  choices: Choice[],
  { features, prior }: { features: { name: string }[]; prior: Prior },
  random: Random,
  task: Task,
): Promise<Learnt> {
  const width = features.length;
  const standard = standardOf(choices, width);
  const raw = Float32Array.from(features, ({ name }) => prior.weights[name] ?? 0);
  const linear = raw.map((weight, n) => weight / standard[width + n]);
  const members = Array.from({ length: MEMBERS }, () => {
    const scorer = Scorer.startingAt(linear, prior.bias + dot(raw, 0, standard, 0, width), random);
    return { scorer, start: scorer.weights.slice(), adam: new Adam() };
  });
  const ensemble = (): Scorer => Scorer.meanOf(members.map(({ scorer }) => scorer));
  for (const { rows } of choices) standardise(rows, standard);

  async function learn(count: number, passes: number, startingRate: number): Promise<void> {
    const reach = 1 - 0.5 ** (count / HALF_LIFE);
    const draw = (): Choice => choices[Math.max(0, count - 1 + Math.ceil(HALF_LIFE * Math.log2(1 - reach * random())))];
    const steps = Math.ceil((passes * count) / BATCH);
    for (let step = 0; step < steps; step++) {
      const rate = startingRate * (1 - step / steps);
      for (const { scorer, start, adam } of members) {
        adam.step([scorer.gradient(Array.from({ length: BATCH }, draw))], rate);
        const { weights } = scorer;
        for (let n = 0; n < start.length; n++) weights[n] += rate * PULL_TO_START * (start[n] - weights[n]);
      }
      await task.report({ stage: 'Learning', fraction: step / steps });
    }
  }

  const spare = Math.min(HELD_OUT.most, Math.floor(HELD_OUT.share * choices.length));
  const older = choices.length - (spare >= HELD_OUT.fewest ? spare : 0);
  await learn(older, PASSES, LEARNING_RATE);
  const early = ensemble();
  const scored = choices.slice(older).map(({ rows, answer }) => ({ scores: early.scores(rows), answer }));
  const calibration = fitCalibration(scored);
  if (scored.length > 0) await learn(choices.length, PASSES / 2, LEARNING_RATE / 2);
  return {
    predictor: new Predictor(ensemble().weights, standard, calibration),
    heldOut: scored.map(({ scores, answer }) => ({ scores: calibrated(scores, calibration), answer })),
  };
}
