import type { OperatingPoint } from './evaluation';

export const MODEL_NAMES = ['fusion', 'atten-crnn', 'recent'] as const;
export type ModelName = (typeof MODEL_NAMES)[number];

export const MODEL_TITLES: Record<ModelName, string> = {
  fusion: 'Fusion',
  'atten-crnn': 'Atten-CRNN',
  recent: 'Recent fixers',
};

export const BACKEND_CHOICES = ['auto', 'native', 'wasm'] as const;
export type BackendChoice = (typeof BACKEND_CHOICES)[number];

export interface BackendInUse {
  name: Exclude<BackendChoice, 'auto'>;
  reason: string;
}

export interface Candidate {
  login: string;
  probability: number;
}

/** The ranking for "if not the reporter, who?". */
export function ifNotReporter<Ranked extends Candidate>(ranking: Ranked[], reporter: string): Ranked[] {
  const handedOver = 1 - (ranking.find(({ login }) => login === reporter)?.probability ?? 0);
  return ranking
    .filter(({ login }) => login !== reporter)
    .map((candidate) => ({
      ...candidate,
      probability: Math.min(1, candidate.probability / Math.max(handedOver, 1e-12)),
    }));
}

export type TextField = 'summary' | 'description';

/** A range of a report's text, in UTF-16 offsets. */
export interface Span {
  field: TextField;
  start: number;
  end: number;
}

export interface WeightedSpan extends Span {
  weight: number;
}

/** Why one developer has their score for one report. */
export interface Explanation {
  login: string;
  /** Every token that the model read, with its share in the score. */
  tokens: WeightedSpan[];
  /** The whole score, by source. The tokens add up to the part for the text. */
  parts: { label: string; weight: number }[];
  /** The offset in the description at which the model stopped reading, if it did. */
  cutAt: number | null;
  /** Stretches passed over as the tracker's form or a version dump. */
  templates: Span[];
  similarFixes: { id: string; summary: string }[];
}

/** A model as plain data, to cross between processes and rest in the project file. */
export interface ModelData {
  settings: unknown;
  arrays: Record<string, Float32Array>;
}

export interface TrainingOptions {
  backend: BackendChoice;
  seed: number;
  /** Run exactly this many, instead of stopping early. */
  epochs?: number | undefined;
}

export interface TrainingSummary {
  model: ModelName;
  /** `none` for a model that uses no tensors. */
  backend: BackendInUse['name'] | 'none';
  examples: number;
  epochs: number;
  seconds: number;
  bugsPerSecond: number;
}

export interface TrainedModel {
  summary: TrainingSummary;
  tokeniserVersion: number;
  data: ModelData;
  /** Precision against coverage on held-out, handed-over bugs; empty if the model measures none. */
  precisionCurve: OperatingPoint[];
}
