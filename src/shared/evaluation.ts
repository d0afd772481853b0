import { z } from 'zod';
import { type ModelCost, type ModelName, modelNameSchema, trainingOptionsSchema } from './models';

export const DEEPEST_RANK = 5;
/** The values of K in Hit@K and Recall@K. */
export const DEPTHS = [5, 10, 15, 20, 25];

export const PROTOCOLS = {
  replay: 'Five cut-offs in time; 200 bugs after each',
  folds: 'Eleven parts by fix time; learn the first n and rank the next',
  split: '8:1:1 by time, at width 64, batch 8,192 and patience 10',
};
export type Protocol = keyof typeof PROTOCOLS;

export const experimentSchema = trainingOptionsSchema.extend({
  models: z
    .array(modelNameSchema)
    .min(1)
    .transform((names) => [...new Set(names)])
    .default(['fusion', 'recent']),
  protocol: z.enum(Object.keys(PROTOCOLS) as Protocol[]).default('replay'),
  /** Go back only as far as this many fixed bugs. */
  newest: z.int().positive().optional(),
  // The next three restore the Atten-CRNN paper's selection, label and text.
  verifiedOnly: z.boolean().default(false),
  resolverAsFixer: z.boolean().default(false),
  withComments: z.boolean().default(false),
});

export type Experiment = z.infer<typeof experimentSchema>;

export interface Accuracy {
  bugs: number;
  /** Top-1 to Top-5, as shares. */
  top: number[];
  meanReciprocalRank: number;
}

export const TARGET_PRECISIONS = [0.5, 0.6, 0.7, 0.75, 0.8, 0.9, 0.95];
/** The questions besides "who" that are answered with a ranked list. */
export const LISTED_QUESTIONS = ['duplicate', 'component', 'labels', 'priority', 'lacks'] as const;

/** On all the bugs that arrived after each cut-off. Each list is judged on the bugs that had a right answer. */
export interface ArrivalAccuracy extends Record<(typeof LISTED_QUESTIONS)[number], Accuracy> {
  bugs: number;
  /** The area under the ROC curve is null unless some bugs were fixed and some not. */
  fate: { bugs: number; auc: number | null } & Pick<ModelEvaluation, 'calibration' | 'calibrationError'>;
  /** At each target precision: the bugs whose end is known, those with a sure step, and those where it was right. */
  sure: { target: number; bugs: number; sure: number; right: number }[];
}

export interface ModelEvaluation {
  model: ModelName;
  all: Accuracy;
  byRound: Accuracy[];
  /** At each of `DEPTHS`. */
  hit: number[];
  recall: number[];
  /** The chance of so large a gap from the first model in Top-1, and in Top-5, if the two were equally good. */
  significance: { top1: number; top5: number } | null;
  /** Training time, as a mean over the rounds. */
  seconds: number;
  /** Of the last round's model. */
  cost: ModelCost;
  losses: number[];
  /** Under `replay`, for a model that answers every question. */
  arrivals: ArrivalAccuracy | null;
  /** On the bugs that someone else fixed, with the reporter struck from the ranking. */
  handedOver: Accuracy;
  // The rest is the same, but allows for misfiling where the export has only final components.
  expected: Accuracy;
  overTime: (Accuracy & { cutOff: number })[];
  byComponent: (Accuracy & { component: string })[];
  calibration: { stated: number; actual: number; bugs: number }[];
  calibrationError: number;
}

export interface Evaluation {
  experiment: Experiment;
  fixes: number;
  /** Fixes / (bugs × developers). */
  density: number;
  /** The reports held comments written after triage, which can name the fixer. */
  isLeaking: boolean;
  /** The export has history, so bugs were ranked as they were filed. */
  isRewound: boolean;
  measuredAt: number;
  models: ModelEvaluation[];
}
