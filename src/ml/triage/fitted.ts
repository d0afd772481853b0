import { z } from 'zod';
import { hashOf } from '../../shared/hash';
import type { ModelData } from '../../shared/models';
import { QUESTIONS, type Question } from '../../shared/questions';
import { TOKENISER_VERSION } from '../text/tokens';
import { calibrationSchema } from './learning/calibration';
import { defaultPredictor } from './learning/learner';
import { Predictor } from './learning/predictor';
import { Scorer } from './learning/scorer';
import type { Curves } from './next-step';
import { TARGET_NAMES, TARGETS, type TargetName } from './targets/targets';

/** Changes with the features' names. Raise the number when a feature's meaning changes under the same name. */
export const FUSION_VERSION = hashOf(
  [
    2,
    TOKENISER_VERSION,
    ...TARGET_NAMES.flatMap((name) => [name, ...TARGETS[name].features.map((feature) => feature.name)]),
  ].join(),
);

/** All that training finds. The evidence itself is read afresh from the history. */
export interface Fitted {
  predictors: Record<TargetName, Predictor>;
  adviceWeight: number;
  /** Precision against coverage on held-out arrivals; null if there were too few. */
  curves: Curves | null;
  /** The questions that had too few examples. */
  defaults: Question[];
}

const eachTarget = <Value>(valueFor: (name: TargetName) => Value): Record<TargetName, Value> =>
  Object.fromEntries(TARGET_NAMES.map((name) => [name, valueFor(name)])) as Record<TargetName, Value>;

export const UNTRAINED: Fitted = {
  predictors: eachTarget((name) => defaultPredictor(TARGETS[name])),
  adviceWeight: 0,
  curves: null,
  defaults: Object.keys(QUESTIONS) as Question[],
};

const curveSchema = z.array(z.object({ confidence: z.number(), steps: z.number(), precision: z.number() }));
const settingsSchema = z.object({
  calibrations: z.record(z.enum(TARGET_NAMES), calibrationSchema),
  adviceWeight: z.number(),
  curves: z.object({ assign: curveSchema, duplicate: curveSchema, move: curveSchema }).nullable(),
  defaults: z.array(z.enum(UNTRAINED.defaults)),
});

export function toData({ predictors, ...rest }: Fitted): ModelData {
  return {
    settings: { ...rest, calibrations: eachTarget((name) => predictors[name].calibration) },
    arrays: eachTarget((name) => predictors[name].scorer.weights),
  };
}

export function fromData({ settings, arrays }: ModelData): Fitted {
  const { calibrations, ...rest } = settingsSchema.parse(settings);
  return {
    ...rest,
    predictors: eachTarget(
      (name) => new Predictor(new Scorer(arrays[name], TARGETS[name].features.length), calibrations[name]),
    ),
  };
}
