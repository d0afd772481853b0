import type { Evaluation } from './evaluation';
import type { ModelName, TrainingSummary } from './models';
import type { Question, Topic } from './questions';
import type { QueueRow } from './queue';
import type { Candidate, Explanation, Heat, Reason } from './ranking';
import type { GradedStep, NextStep } from './steps';
import type { Place } from './team';

/** Reasons are given only with `explain`; otherwise the list is empty. */
interface Reasoned {
  probability: number;
  reasons: Reason[];
}

export interface NamedCandidate extends Candidate, Reasoned {
  name: string;
  explanation?: Omit<Explanation, 'similarFixes'> & { similarFixes: { id: string; summary: string }[] };
}

/** A group of duplicates, under its original. */
export interface Duplicate extends Reasoned {
  id: string;
  summary: string;
  /** Null while the original is open. */
  resolution: string | null;
  /** The bugs already marked as its duplicates. */
  copies: string[];
}

/** The chances of a fix, and of one by the reporter, in the next 180 days. */
export interface Fate {
  fixed: number;
  byReporter: number;
}

/** Something that triagers here ask for. The chance is that one would on this bug. */
export interface Lack extends Reasoned {
  topic: Topic;
  /** Such as "steps to reproduce", and a polite question that asks for it. */
  title: string;
  question: string;
}

export interface Involvement {
  login: string;
  name: string;
  /** The most that they did on this bug. */
  how: 'patched' | 'volunteered' | 'asked' | 'commented';
}

export interface Suggestion {
  id: string;
  model: ModelName;
  candidates: NamedCandidate[];
  /** The reporter and their chance of fixing it, when asked for apart from the candidates. */
  reporter: NamedCandidate | null;
  next: NextStep;
  fate: Fate;
  // These five come best first. Components leave out the bug's own, and labels those that it has.
  duplicates: Duplicate[];
  components: (Place & Reasoned)[];
  labels: ({ name: string } & Reasoned)[];
  priorities: ({ value: string } & Reasoned)[];
  lacks: Lack[];
  hasPatch: boolean;
  involved: Involvement[];
  /** The questions for which this project has too few examples, and which a default answers. */
  defaults: Question[];
  /** Whether the next step is a sure assignment; null if this model has no measured precision. */
  isConfident: boolean | null;
  /** The first candidate stands there by an "always" rule. */
  isByRule: boolean;
  /** How the lead's rules and the team's leave changed the model's ranking. */
  notes: string[];
}

/** An open bug's stored answer, for the queue. */
export interface Forecast {
  id: string;
  next: GradedStep;
  fate: Fate;
  candidates: Candidate[];
}

/** For a duplicate, `original` marks the words that the other report shares with this one. */
export type AnswerHeat = Heat & { original: Heat | null };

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
  /** What accepting the plan does with it; null where it was left out. */
  step: GradedStep | null;
  candidates: NamedCandidate[];
}

export interface RankingStatus {
  defaultModel: ModelName;
  readyModels: ModelName[];
}

export interface RankingJobResults {
  training: TrainingSummary;
  evaluation: Evaluation;
  forecast: null;
  repository: { added: number };
}
