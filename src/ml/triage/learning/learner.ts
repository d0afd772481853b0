import { range } from '../../../shared/collections';
import type { Task } from '../../../shared/task';
import { Adam } from '../../adam';
import type { Random } from '../../random';
import { type Calibration, fitCalibration, UNCALIBRATED } from './calibration';
import { Predictor, Scaler } from './predictor';
import { type Choice, Scorer } from './scorer';

const BATCH = 32;
const PASSES = 4;
const USUAL: Learning = { rate: 0.008, pull: 1, members: 1 };
/** Newer choices are drawn more often: the oldest a quarter as often as the newest, once there are many. */
const SHORTEST_HALF_LIFE = 1500;
const HELD_OUT = { share: 0.25, most: 600, fewest: 25 };

interface Learning {
  rate: number;
  /** Weight decay towards the prior. */
  pull: number;
  /** An ensemble of scorers from different random starts, averaged to cut variance. */
  members: number;
}

/** What the learner must know of a question. */
export interface Problem {
  features: { name: string }[];
  /** The linear scorer, in the features' own units, that learning starts from. It decides while examples are few. */
  prior: { bias: number; weights: Record<string, number> };
  /** If given, the chances are calibrated on held-out choices, starting from this. */
  calibration?: Calibration;
  learning?: Partial<Learning>;
}

export interface Learnt {
  predictor: Predictor;
  /** As it was when it had learnt only the choices before `firstHeldOut`. */
  early: Predictor;
  firstHeldOut: number;
}

/** The prior alone. */
export function defaultPredictor({ features, prior }: Problem): Predictor {
  const linear = features.map(({ name }) => prior.weights[name] ?? 0);
  const scaler = new Scaler(Float32Array.from(features.flatMap((_, column) => [column, 0, 1])));
  return new Predictor(Float32Array.of(...linear, prior.bias, 1), scaler, UNCALIBRATED);
}

/**
 * Learns the older choices, calibrates on the newest, and then learns those too. `choices` come oldest first,
 * and are used up. At most `mostEarly` of them are learnt before the rest are held out.
 */
export async function learnPredictor(
  problem: Problem,
  choices: Choice[],
  mostEarly: number,
  random: Random,
  task: Task,
): Promise<Learnt> {
  const { features, prior } = problem;
  const learning = { ...USUAL, ...problem.learning };
  const priors = features.map(({ name }) => prior.weights[name] ?? 0);
  const scaler = Scaler.fittedTo(choices, priors);
  for (const choice of choices) choice.rows = scaler.scaled(choice.rows, features.length);
  const { linear, offset, isVaried } = scaler.rescaled(priors);
  const members = range(learning.members).map(() => {
    const scorer = Scorer.startingAt(linear, prior.bias + offset, random, isVaried);
    return { scorer, start: scorer.weights.slice(), adam: new Adam() };
  });
  const ensemble = (): Scorer => Scorer.meanOf(members.map(({ scorer }) => scorer));

  async function learn(count: number, passes: number): Promise<void> {
    const halfLife = Math.max(SHORTEST_HALF_LIFE, count / 2);
    const reach = 1 - 0.5 ** (count / halfLife);
    const draw = (): Choice => choices[Math.max(0, count - 1 + Math.ceil(halfLife * Math.log2(1 - reach * random())))];
    const steps = Math.ceil((passes * count) / BATCH);
    for (let step = 0; step < steps; step++) {
      const rate = learning.rate * (1 - step / steps);
      for (const { scorer, start, adam } of members) {
        adam.step([scorer.gradient(Array.from({ length: BATCH }, draw))], rate);
        const { weights } = scorer;
        for (let n = 0; n < start.length; n++) weights[n] += rate * learning.pull * (start[n] - weights[n]);
      }
      await task.report({ stage: 'Learning', fraction: step / steps });
    }
  }

  const spare = problem.calibration ? Math.min(HELD_OUT.most, Math.floor(HELD_OUT.share * choices.length)) : 0;
  const firstHeldOut = Math.min(mostEarly, choices.length - (spare >= HELD_OUT.fewest ? spare : 0));
  await learn(firstHeldOut, firstHeldOut < choices.length ? PASSES / 2 : PASSES);
  const early = ensemble();
  const heldOut = choices.slice(firstHeldOut, firstHeldOut + HELD_OUT.most);
  const calibration = problem.calibration
    ? fitCalibration(
        heldOut.map(({ rows, answer }) => ({ scores: early.scores(rows), answer })),
        problem.calibration,
      )
    : UNCALIBRATED;
  if (heldOut.length > 0) await learn(choices.length, PASSES);
  return {
    predictor: new Predictor(ensemble().weights, scaler, calibration),
    early: new Predictor(early.weights, scaler, calibration),
    firstHeldOut,
  };
}
