import type { BackendInUse } from '../shared/backends';
import type { Assignment } from '../shared/decisions';
import type { History, Report } from '../shared/history';
import type { ModelCost, ModelData, TrainingOptions } from '../shared/models';
import type { Question } from '../shared/questions';
import type { Candidate, Explanation } from '../shared/ranking';
import type { Task } from '../shared/task';
import type { Random } from './random';
import type { Runtime } from './runtime';
import type { Present } from './triage/present';

export interface TrainingContext {
  task: Task;
  random: Random;
  options: TrainingOptions;
  runtime: Runtime;
  /** Set by a protocol that fixes the share of fixes to validate on, and never learn. */
  validationShare: number | undefined;
  /** The adviser's held-out rankings; empty if there is no adviser. */
  advice: Map<string, Candidate[]>;
  /** Starts the tensor back end that the lead chose. A model without tensors never calls it. */
  startBackend(): Promise<BackendInUse>;
}

export interface Fit {
  data: ModelData;
  examples: number;
  loop: { epochs: number; seconds: number; losses: number[] };
  cost: ModelCost;
  defaults?: Question[];
}

export interface Ranker {
  /** For each report, every candidate, in any order. A report ranks the same in any company. */
  rank(reports: Report[]): Promise<Candidate[][]>;
  explain(report: Report, logins: string[]): Promise<Explanation[]>;
  /** Replaces the assignments that count as evidence, for a model that can use them. */
  setAssignments?(assignments: Assignment[]): void;
}

export interface Source {
  data: ModelData;
  /** It may have grown since `data` was trained. It may be slow to read, and Fusion does without it if given `present`. */
  history: History;
  runtime: Runtime;
  present?(): Promise<Present>;
  /** The model that this one can consult, if that is trained. */
  adviser?: { title: string; load(): Promise<Ranker> } | undefined;
}

export interface Model {
  train(history: History, context: TrainingContext): Promise<Fit>;
  load(source: Source): Promise<Ranker>;
  /** Rankings, by bug id, that the model made before it learnt those bugs. Another model judges its advice by them. */
  heldOutRankings?(data: ModelData): Map<string, Candidate[]>;
}
