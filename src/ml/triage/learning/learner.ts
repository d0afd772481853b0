import { chunks, range } from '../../../shared/collections';
import type { Task } from '../../../shared/task';
import { Adam } from '../../adam';
import { type Random, shuffled, uniformArray } from '../../random';
import { type Calibration, fitCalibration, UNCALIBRATED } from './calibration';
import { Predictor } from './predictor';
import { type Choice, isLinear, type Scorer } from './scorer';
import { Standardising, scorerFor } from './standardising';

const BATCH = 32;

const USUAL: Learning = { rate: 0.008, pull: 1, members: 1, passes: 4, halfLife: 1500 };
const HELD_OUT = { share: 0.25, most: 600, fewest: 25 };

export interface Learning {
  rate: number;
  passes: number;
  /** Newer choices are drawn more often. Among many, this grows so that the oldest is drawn a quarter as often. */
  halfLife: number;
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

function priorOf({ features, prior }: Problem, members?: number): Scorer {
  return scorerFor({ bias: prior.bias, weights: features.map(({ name }) => prior.weights[name] ?? 0) }, members);
}

export const defaultPredictor = (problem: Problem): Predictor => new Predictor(priorOf(problem), UNCALIBRATED);

/**
 * A shuffled pass over the first `count` choices, in which newer ones come more often. It is a systematic sample:
 * independent draws would weigh some choices several times and others never, and make the model depend on its seed.
 */
export function passOver(count: number, halfLife: number, random: Random): number[] {
  const [reach, offset] = [1 - 0.5 ** (count / halfLife), random()];
  const ageAt = (n: number): number => Math.floor(-halfLife * Math.log2(1 - (reach * (n + offset)) / count));
  return shuffled(
    range(count).map((n) => Math.max(0, count - 1 - ageAt(n))),
    random,
  );
}

/**
 * Learns the older choices, calibrates on the newest, and then learns those too. `choices` come oldest first.
 * At most `mostEarly` of them are learnt before the rest are held out.
 */
export async function learnPredictor(
  problem: Problem,
  choices: Choice[],
  mostEarly: number,
  random: Random,
  task: Task,
): Promise<Learnt> {
  const learning = { ...USUAL, ...problem.learning };
  const prior = priorOf(problem, learning.members);
  const standardising = new Standardising(choices, prior);
  const start = uniformArray(prior.weights.length, 1 / Math.sqrt(prior.width), random).map((value, n) =>
    isLinear(n) ? 0 : value,
  );
  const [weights, adam] = [start.slice(), new Adam()];
  const biases = prior.width * prior.columns;
  const current = (): Scorer => standardising.scorerWith(weights);

  async function learn(count: number, passes: number): Promise<void> {
    const drawn = range(passes).flatMap(() => passOver(count, Math.max(learning.halfLife, count / 2), random));
    const batches = chunks(
      drawn.map((n) => choices[n]),
      BATCH,
    );
    const steps = batches.length;
    for (let step = 0; step < steps; step++) {
      const rate = learning.rate * (1 - step / steps);
      const values = standardising.carryBack(current().gradient(batches[step]));
      adam.step([{ weights, values }], rate);
      // The linear part's bias is free, or chances would lean towards the prior's however much there is to learn from.
      for (let n = 0; n < start.length; n++)
        if (n < biases || !isLinear(n)) weights[n] += rate * learning.pull * (start[n] - weights[n]);
      await task.report({ stage: 'Learning', fraction: step / steps });
    }
  }

  const spare = problem.calibration ? Math.min(HELD_OUT.most, Math.floor(HELD_OUT.share * choices.length)) : 0;
  const firstHeldOut = Math.min(mostEarly, choices.length - (spare >= HELD_OUT.fewest ? spare : 0));
  await learn(firstHeldOut, firstHeldOut < choices.length ? Math.ceil(learning.passes / 2) : learning.passes);
  const early = current();
  const heldOut = choices.slice(firstHeldOut, firstHeldOut + HELD_OUT.most);
  const calibration = problem.calibration
    ? fitCalibration(
        heldOut
          .filter(({ isStandIn }) => !isStandIn)
          .map((choice) => ({ ...choice, scores: early.scores(choice.rows) })),
        problem.calibration,
      )
    : UNCALIBRATED;
  if (heldOut.length > 0) await learn(choices.length, learning.passes);
  return {
    predictor: new Predictor(current(), calibration),
    early: new Predictor(early, calibration),
    firstHeldOut,
  };
}
