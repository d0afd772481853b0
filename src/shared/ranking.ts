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

/** A plain sentence, and the bugs that it counts. */
export interface Reason {
  text: string;
  bugs: string[];
}

/** What the words of a report add to one answer's score. */
export type Heat = Pick<Explanation, 'tokens' | 'cutAt' | 'templates'>;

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
  /** The ids of the closest bugs that they fixed. */
  similarFixes: string[];
}

export const NO_REASONS: Omit<Explanation, 'login'> = {
  tokens: [],
  parts: [],
  cutAt: null,
  templates: [],
  similarFixes: [],
};
