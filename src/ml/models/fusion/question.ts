import { sum } from '../../../shared/collections';
import type { Task } from '../../../shared/task';
import type { ScoredCase } from '../../probability';
import type { Random } from '../../random';
import { Adam } from '../../tensor/adam';
import { dot } from '../../tensor/arithmetic';
import { type Calibration, calibrated, fitCalibration } from './calibration';
import { FEATURES } from './features';
import { type Choice, Scorer } from './scorer';

const BATCH = 32;
const LEARNING_RATE = 6e-3;
const PASSES = 4;
const PULL_TO_START = 0.3;
/** Scorers that start apart err apart, and their mean is steadier than any one. */
const MEMBERS = 3;
/** A choice this many places older is drawn half as often. */
const HALF_LIFE = 1500;
const HELD_OUT = { share: 0.25, most: 600, fewest: 25 };
const WIDTH = FEATURES.length;

/** One of the two things that Fusion is asked: "will the reporter fix it?" and "if not, who?". */
export class Question {
  readonly scorer: Scorer;

  /** `standard` holds each feature's mean, then one over its spread. */
  constructor(
    weights: Float32Array,
    readonly standard: Float32Array,
    readonly calibration: Calibration,
  ) {
    this.scorer = new Scorer(weights, WIDTH);
  }

  standardise(rows: Float32Array): Float32Array {
    return standardise(rows, this.standard);
  }

  /** Calibrated log-odds of each standardised row against "none", which comes last. */
  logits(rows: Float32Array): Float64Array {
    return calibrated(this.scorer.scores(rows), this.calibration);
  }
}

/** In place. */
function standardise(rows: Float32Array, standard: Float32Array): Float32Array {
  for (let start = 0; start < rows.length; start += WIDTH) {
    for (let n = 0; n < WIDTH; n++) rows[start + n] = (rows[start + n] - standard[n]) * standard[WIDTH + n];
  }
  return rows;
}

function standardOf(choices: Choice[]): Float32Array {
  const sums = new Float64Array(2 * WIDTH);
  for (const { rows } of choices) {
    for (let start = 0; start < rows.length; start += WIDTH) {
      for (let n = 0; n < WIDTH; n++) {
        sums[n] += rows[start + n];
        sums[WIDTH + n] += rows[start + n] ** 2;
      }
    }
  }
  const count = Math.max(1, sum(choices.map(({ rows }) => rows.length / WIDTH)));
  const means = FEATURES.map((_, n) => sums[n] / count);
  const spreads = means.map((mean, n) => Math.sqrt(Math.max(0, sums[WIDTH + n] / count - mean ** 2)));
  return Float32Array.from([...means, ...spreads.map((spread) => 1 / (spread + 0.15))]);
}

export interface Prior {
  bias: number;
  /** By feature name, in the feature's own units. */
  weights: Record<string, number>;
}

export interface Answered {
  question: Question;
  /** The newest choices' logits from before they were learnt; none if there were too few to spare. */
  heldOut: ScoredCase[];
}

/** Learns the older choices, calibrates on the newest, and then learns those too. `choices` come oldest first. */
export async function learnQuestion(choices: Choice[], prior: Prior, random: Random, task: Task): Promise<Answered> {
  const standard = standardOf(choices);
  const raw = Float32Array.from(FEATURES, ({ name }) => prior.weights[name] ?? 0);
  const linear = raw.map((weight, n) => weight / standard[WIDTH + n]);
  const members = Array.from({ length: MEMBERS }, () => {
    const scorer = Scorer.startingAt(linear, prior.bias + dot(raw, 0, standard, 0, WIDTH), random);
    return { scorer, start: scorer.weights.slice(), adam: new Adam() };
  });
  const committee = (): Scorer => Scorer.meanOf(members.map(({ scorer }) => scorer));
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
  const early = committee();
  const scored = choices.slice(older).map(({ rows, answer }) => ({ scores: early.scores(rows), answer }));
  const calibration = fitCalibration(scored);
  if (scored.length > 0) await learn(choices.length, PASSES / 2, LEARNING_RATE / 2);
  return {
    question: new Question(committee().weights, standard, calibration),
    heldOut: scored.map(({ scores, answer }) => ({ scores: calibrated(scores, calibration), answer })),
  };
}
