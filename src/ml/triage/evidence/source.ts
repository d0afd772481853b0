import type { Reason } from '../../../shared/ranking';
import type { Heatmap, Shares } from '../heatmap';
import type { Tally } from '../people/tally';
import type { Query } from '../query';

/** The kinds of evidence, as explanations and the ablation study tell them apart. */
export type Kind =
  | 'words'
  | 'similar'
  | 'tag'
  | 'references'
  | 'component'
  | 'reporter'
  | 'activity'
  | 'holdings'
  | 'thread'
  | 'commits'
  | 'similarCommits'
  | 'context';

/** A weighted count by person. Whoever has some may be a candidate, and their share of it is a feature. */
export interface Counter {
  name: string;
  kind: Kind;
  /** Its weight in shortlisting. */
  strength: number;
  /** The count itself is a feature too. */
  hasAmount: boolean;
  /** So is its total over all people, which says how far the shares can be trusted. */
  hasTotal: boolean;
}

/** Some numbers about a candidate. `of` does the work that all candidates share, once. */
export interface Features {
  names: string[];
  kind: Kind;
  of(query: Query, candidates: number[]): (person: number) => number[];
}

/** How one person's score differs from the mean of the leading candidates'. */
export interface Contrast {
  person: number;
  rivals: number[];
  /** The score's slope in a feature, in that feature's own units. */
  slopeOf(feature: string): number;
  partOf(kind: Kind): number;
  /** The person if this kind of evidence is for them, and otherwise their rivals. */
  favouredBy(kind: Kind): number[];
}

export type WeightedReason = Reason & { weight: number };

/** One kind of evidence on who will fix a bug. */
export interface Source {
  counters?: Counter[];
  /** Its counters are the tally's from `first` on. */
  count?(query: Query, tally: Tally, first: number): void;
  /** People whom the report points at. A strength of 1 makes a candidate even of one with no counts. */
  propose?(query: Query): [person: number, strength: number][];
  features?: Features[];
  /** What it knows of the person, in sentences. One with no weight is not shown. */
  reasons?(query: Query, person: number): WeightedReason[];
  /** Traces its part in a score to the report's words. */
  heat?(query: Query, contrast: Contrast, heatmap: Heatmap): Shares;
}

/** The same for every candidate: they tell the ranker which evidence to trust for this report. */
export function contextFeatures(measures: Record<string, (query: Query) => number>): Features {
  return {
    names: Object.keys(measures),
    kind: 'context',
    of(query) {
      const values = Object.values(measures).map((measure) => measure(query));
      return () => values;
    },
  };
}
