import { z } from 'zod';
import { mapValues } from '../../shared/collections';
import { hashOf } from '../../shared/hash';
import type { ModelData } from '../../shared/models';
import { QUESTIONS, type Question } from '../../shared/questions';
import { TOKENISER_VERSION } from '../text/tokens';
import { type Calibration, calibrationSchema, UNCALIBRATED } from './learning/calibration';
import { defaultPredictor } from './learning/learner';
import { Predictor } from './learning/predictor';
import { Scorer } from './learning/scorer';
import type { Curves } from './next-step';
import { TARGET_NAMES, TARGETS, type TargetName } from './targets/targets';

/** Changes with the features' names. Raise the number when a feature's meaning changes under the same name. */
export const FUSION_VERSION = hashOf(
  [
    3,
    TOKENISER_VERSION,
    ...TARGET_NAMES.flatMap((name) => [name, ...TARGETS[name].features.map((feature) => feature.name)]),
  ].join(),
);

/** All that training finds. The evidence itself is read afresh from the history. */
export interface Fitted {
  predictors: Record<TargetName, Predictor>;
  adviceWeight: number;
  /** Of `assignmentChance`, on held-out arrivals. */
  assignmentCalibration: Calibration;
  /** The precision of steps on held-out arrivals, by their chance; null if there were too few. */
  curves: Curves | null;
  /** The questions that had too few examples. */
  defaults: Question[];
}

export const UNTRAINED: Fitted = {
  predictors: mapValues(TARGETS, defaultPredictor),
  adviceWeight: 0,
  assignmentCalibration: UNCALIBRATED,
  curves: null,
  defaults: Object.keys(QUESTIONS) as Question[],
};

const curveSchema = z.array(z.object({ confidence: z.number(), steps: z.number(), precision: z.number() }));
const settingsSchema = z.object({
  calibrations: z.record(z.enum(TARGET_NAMES), calibrationSchema),
  adviceWeight: z.number(),
  assignmentCalibration: calibrationSchema,
  curves: z.object({ assign: curveSchema, duplicate: curveSchema, move: curveSchema }).nullable(),
  defaults: z.array(z.enum(UNTRAINED.defaults)),
});

/** Throws if learning went wrong, so that the model in use stays. */
export function toData({ predictors, ...rest }: Fitted): ModelData {
  const unsound = TARGET_NAMES.filter((name) => !predictors[name].scorer.weights.every(Number.isFinite));
  if (unsound.length > 0) throw new Error(`Training gave weights that are not numbers, for ${unsound.join(', ')}.`);
  return {
    settings: { ...rest, calibrations: mapValues(predictors, ({ calibration }) => calibration) },
    arrays: mapValues(predictors, ({ scorer }) => scorer.weights),
  };
}

export function fromData({ settings, arrays }: ModelData): Fitted {
  const { calibrations, ...rest } = settingsSchema.parse(settings);
  return {
    ...rest,
    predictors: mapValues(
      TARGETS,
      ({ features }, name) => new Predictor(new Scorer(arrays[name], features.length), calibrations[name]),
    ),
  };
}
