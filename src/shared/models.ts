import { z } from 'zod';
import { BACKEND_CHOICES, type BackendName } from './backends';
import type { Question } from './questions';

export const MODEL_FAMILIES = ['Whofix', 'Atten-CRNN paper', 'CBT-MF paper', 'Ablations'] as const;

export interface ModelInfo {
  title: string;
  family: (typeof MODEL_FAMILIES)[number];
  /** What it does, in a sentence for a lead. */
  method: string;
  hasHeatmap: boolean;
}

const entryIn =
  (family: ModelInfo['family']) =>
  (title: string, method: string, hasHeatmap = true): ModelInfo => ({ title, family, method, hasHeatmap });
const [ours, attenCrnn, cbtMf, ablation] = MODEL_FAMILIES.map(entryIn);

export const MODEL_INFO = {
  fusion: ours('Fusion', 'Weighs text, component, reporter and recent activity. Reasons are in log-odds.'),
  'atten-crnn': attenCrnn('Atten-CRNN', 'A network that reads only the text and the component. Reasons are in logits.'),
  recent: ours('Recent fixers', 'Shares of recent fixes.', false),
  'fusion-bert': ours('Fusion with BERT', "Fusion, advised by a pretrained encoder's similarity."),
  cnn: attenCrnn('CNN', 'Convolutions over the words.'),
  lstm: attenCrnn('LSTM', 'An LSTM over the words.'),
  bilstm: attenCrnn('Bi-LSTM', 'An LSTM over the words in each direction.'),
  crnn: attenCrnn('CRNN', 'Convolutions beside an LSTM.'),
  'atten-cnn': attenCrnn('Atten-CNN', 'Convolutions with channel attention.'),
  'atten-lstm': attenCrnn('Atten-LSTM', 'An LSTM with channel attention.'),
  'atten-bilstm': attenCrnn('Atten-Bi-LSTM', 'An LSTM in each direction, with channel attention.'),
  'cbt-mf': cbtMf('CBT-MF', 'Text vectors spread over the graph of fixes, with extra fixes sampled by topic.', false),
  cbr: cbtMf('CBR', 'A linear SVM on TF-IDF.'),
  'dbrnn-a': cbtMf('DBRNN-A', 'An LSTM with soft attention in each direction, and a dense layer.', false),
  grcnn: cbtMf('GRCNN', 'Developers as their recent work together shows them, matched with the text.', false),
  bert: cbtMf('BERT', "A pretrained encoder's similarity to each developer's fixes.", false),
  lightgcn: cbtMf('LightGCN', 'Id vectors summed over the graph of fixes.', false),
  ncf: cbtMf('NCF', 'Id vectors matched by a product and a small network.', false),
  sgl: cbtMf('SGL', 'LightGCN, kept steady between two thinned views of the graph.', false),
  cbcf: cbtMf('CBCF', 'The SVM, mixed with collaborative filtering over topics.', false),
  'atten-crnn-sequence': ablation('Atten-CRNN, sequence', 'Attention on the LSTM branch instead.'),
  'atten-crnn-both': ablation('Atten-CRNN, both', 'Attention on both branches.'),
  'atten-crnn-spatial': ablation('Atten-CRNN, spatial', 'Attention over positions instead of filters.'),
  'atten-crnn-self': ablation('Atten-CRNN, self', 'Self-attention among positions.', false),
  'cbt-mf-no-text': ablation('CBT-MF, no text', 'CBT-MF from random vectors.', false),
  'cbt-mf-no-graph': ablation('CBT-MF, no graph', 'CBT-MF without propagation.', false),
  'cbt-mf-no-sampling': ablation('CBT-MF, no sampling', 'CBT-MF on the true fixes alone.', false),
};

export type ModelName = keyof typeof MODEL_INFO;
export const MODEL_NAMES = Object.keys(MODEL_INFO) as ModelName[];
export const modelNameSchema = z.enum(MODEL_NAMES);

/** The models of a lead's daily work, in order of merit. The rest live in the Lab. */
export const DAILY_MODELS: ModelName[] = ['fusion', 'atten-crnn', 'recent'];

export const titleOf = (name: ModelName): string => MODEL_INFO[name].title;

const size = (most: number): z.ZodOptional<z.ZodInt> => z.int().positive().max(most).optional();

/** A model takes the options that mean something to it. One left out has the model's own value. */
export const trainingOptionsSchema = z.object({
  backend: z.enum(BACKEND_CHOICES).default('auto'),
  seed: z.int().default(1),
  /** Run exactly this many, instead of stopping early. */
  epochs: size(10_000),
  patience: size(1000),
  /** Of word vectors and of every layer. */
  width: size(2048),
  batch: size(100_000),
  layers: size(8),
  sampling: size(50),
  clusters: size(500),
  /** A word2vec file to start from. */
  wordVectors: z.string().min(1).optional(),
  /** A hub name or a folder. */
  encoder: z.string().min(1).optional(),
  /** Lets the encoder be fetched from the hub. */
  download: z.boolean().optional(),
});

export type TrainingOptions = z.infer<typeof trainingOptionsSchema>;

/** A model as plain data, to cross between processes and rest in the project file. */
export interface ModelData {
  settings: unknown;
  arrays: Record<string, Float32Array>;
}

export interface ModelCost {
  /** Learnt numbers, word vectors apart. */
  parameters: number;
  /** Multiplications and additions in the matrix products that score one report of the longest kind. */
  flops: number;
}

export interface TrainingSummary {
  model: ModelName;
  /** `none` for a model that uses no tensors. */
  backend: BackendName | 'none';
  examples: number;
  epochs: number;
  seconds: number;
  bugsPerSecond: number;
  /** The questions that had too few examples, and keep a default. */
  defaults?: Question[];
}

/** Suggesting only at or above `confidence` gave so many steps, with this precision. */
export interface OperatingPoint {
  confidence: number;
  steps: number;
  precision: number;
}

export interface TrainedModel {
  summary: TrainingSummary;
  /** Stands for its tokeniser and features. */
  version: number;
  data: ModelData;
  cost: ModelCost;
  /** The loss on held-out bugs after each epoch. */
  losses: number[];
}
