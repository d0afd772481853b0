import type { PastBug } from '../../../shared/history';
import type { Prior } from '../learning/learner';
import type { Query } from '../query';

/** One question that Fusion answers: a choice among candidates, or of none of them. */
export interface Target<Candidate> {
  features: { name: string }[];
  prior: Prior;
  candidatesOf(query: Query): Candidate[];
  rowsOf(query: Query, candidates: Candidate[]): Float32Array;
  /** Whether this past bug is an example. */
  learnsFrom(query: Query, bug: PastBug): boolean;
  isRight(query: Query, candidate: Candidate, bug: PastBug): boolean;
}
