import type { EvaluationRequest, Run } from '../../ml/evaluation/experiment';
import type { TrainingRequest } from '../../ml/registry';
import type { BackendInUse, BackendName, BackendTrial } from '../../shared/backends';
import type { Assignment } from '../../shared/decisions';
import type { Evaluation } from '../../shared/evaluation';
import type { History, Report } from '../../shared/history';
import type { ModelData, ModelName, TrainedModel } from '../../shared/models';
import type { Candidate } from '../../shared/ranking';
import type { Progress } from '../../shared/task';

/** A history for the compute process to read by itself, so that the core is not held up. The GPU's window cannot. */
export interface StoredHistory {
  path: string;
  isRecent: boolean;
}

/** The work that the compute process does. */
export interface Work {
  probeBackend: { input: null; output: BackendInUse };
  tryBackend: { input: BackendName; output: BackendTrial };
  train: { input: Omit<TrainingRequest, 'history'> & { history: History | StoredHistory }; output: TrainedModel };
  /** Readies the process for `rank`. */
  loadRanker: { input: { backend: BackendName; model: ModelName; data: ModelData; history: History }; output: null };
  rank: { input: { reports: Report[]; assignments: Assignment[] }; output: Candidate[][] };
  evaluate: { input: EvaluationRequest; output: Evaluation };
}

export type WorkName = keyof Work;

export type ToCompute = { type: 'start'; name: WorkName; input: unknown; dataFolder: string } | { type: 'cancel' };

export type FromCompute =
  | { type: 'progress'; progress: Progress }
  | { type: 'notice'; notice: string }
  | { type: 'run'; run: Run }
  | { type: 'done'; output: unknown }
  | { type: 'failed'; error: string; isBackendUnavailable: boolean };

/** One end of the link to or from a compute process, whichever host made it. */
export interface Link<Outgoing, Incoming> {
  send(message: Outgoing): void;
  onMessage(listener: (message: Incoming) => void): void;
  /** The other end has gone. */
  onClose(listener: () => void): void;
  close(): void;
}

/** Starts a compute process, which ends when its link closes. */
export type ComputeLauncher = (needsWebGpu: boolean) => Promise<Link<ToCompute, FromCompute>>;
