import type { History, Report } from '../../shared/history';
import type { BackendInUse, Candidate, Explanation, ModelData } from '../../shared/ranking';
import type { Task } from '../../shared/task';
import type { Random } from '../random';

export interface TrainingContext {
  task: Task;
  random: Random;
  epochs: number | undefined;
  /** Starts the tensor back end that the lead chose. A model without tensors never calls it. */
  startBackend(): Promise<BackendInUse>;
}

export interface Fit {
  data: ModelData;
  examples: number;
  epochs: number;
  epochSeconds: number;
}

export interface Ranker {
  /** For each report, every candidate, in any order. A report ranks the same in any company. */
  rank(reports: Report[]): Promise<Candidate[][]>;
  explain(report: Report, logins: string[]): Promise<Explanation[]>;
  dispose?(): void;
}

export interface Model {
  train(history: History, context: TrainingContext): Promise<Fit>;
  /** `history` may have grown since `data` was trained. */
  load(data: ModelData, history: History): Promise<Ranker>;
}
