export const MODEL_NAMES = ['recent', 'atten-crnn'] as const;
export type ModelName = (typeof MODEL_NAMES)[number];

export const MODEL_TITLES: Record<ModelName, string> = {
  recent: 'Recent fixers',
  'atten-crnn': 'Atten-CRNN',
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
}
