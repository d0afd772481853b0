import type { Evaluation } from './evaluation';
import type { ModelName, OperatingPoint, TrainingSummary } from './models';
import type { QueueRow } from './queue';
import type { Candidate, Explanation } from './ranking';
import type { Place } from './team';

export interface NamedCandidate extends Candidate {
  name: string;
  explanation?: Explanation;
}

export interface Suggestion {
  id: string;
  model: ModelName;
  candidates: NamedCandidate[];
  /** The reporter and their chance of fixing it, when asked for apart from the candidates. */
  reporter: NamedCandidate | null;
  /** Whether the first pick after the reporter meets the target precision; null if that was never measured. */
  isConfident: boolean | null;
  /** The first candidate stands there by an "always" rule. */
  isByRule: boolean;
  /** How the lead's rules and the team's leave changed the model's ranking. */
  notes: string[];
}

export interface Related {
  similar: (QueueRow & { similarity: number; isLikelyDuplicate: boolean })[];
  /** Set where the filed component looks wrong. */
  component: Place | null;
}

export interface PlannedBug {
  id: string;
  summary: string;
  /** Null where the bug was left out, and then `reason` says why. */
  login: string | null;
  reason: string | null;
  candidates: NamedCandidate[];
}

export interface RankingStatus {
  defaultModel: ModelName;
  readyModels: ModelName[];
  /** What the lead's target precision comes to; null if no confidence reaches it. */
  operatingPoint: OperatingPoint | null;
}

export interface RankingJobResults {
  training: TrainingSummary;
  evaluation: Evaluation;
  forecast: null;
}
