import type { Reason } from '../../../shared/ranking';
import type { Problem } from '../learning/learner';
import type { Described } from '../learning/predictor';
import { isFresh, type Study } from '../learning/studies';
import type { Past, Query } from '../query';

/** One question that Fusion answers, by scoring candidates. */
export interface Target<Candidate = unknown> extends Problem {
  /** At most one candidate is right. Otherwise each is right or wrong by itself. */
  isExclusive: boolean;
  /** It is worth learning even where the answer is always "none". */
  learnsFromNone?: boolean;
  describe(query: Query): Described<Candidate>;
  /** The studies to learn from, in the order in which their answers became known. */
  select(studies: Study[], past: Past): Study[];
  isRight(candidate: Candidate, study: Study, query: Query): boolean;
  reasons?(query: Query, candidate: Candidate): Reason[];
  /** Whether the study only answers a like question. */
  isStandIn?(study: Study): boolean;
  /** When the answer became known, if later than the study's `from`. */
  knownAt?(study: Study): number;
  /** For an answer that may be yet to show: when one other than "none" did, if it has. */
  shownAt?(study: Study, past: Past): number | null;
  /** The share of the studies like this one that `select` keeps, if not all. */
  keptShare?(study: Study, past: Past): number;
}

/** The newest studies of arriving bugs, and a third as many of older ones. */
export function newest(studies: Study[], count: number): Study[] {
  const fresh = studies.filter(isFresh).slice(-count);
  const aged = studies.filter((study) => !isFresh(study) && study.from >= fresh[0]?.from);
  const share = fresh.length / 3 / aged.length;
  return [...fresh, ...aged.filter(({ lot }) => lot < share)].sort((a, b) => a.from - b.from);
}

export const named = (names: string[]): { name: string }[] => names.map((name) => ({ name }));
