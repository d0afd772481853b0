import { getOrCreate } from '../../shared/collections';
import type { PastBug, Report } from '../../shared/history';
import { countBelow } from '../search';
import { visitTerms } from './terms';

/** A report as a unit vector, less its lightest terms. */
export interface TermVector {
  terms: number[];
  weights: number[];
}

export interface Similarities {
  /** The bugs that share a term with the report. */
  bugs: Int32Array;
  /** The cosine with each bug, by its position. */
  cosines: Float32Array;
}

const MOST_TERMS = 64;
/** A common term is followed back through this many bugs only. */
const MOST_POSTINGS = 500;

/**
 * TF-IDF over bugs in filing order. A term's rarity is always counted among earlier bugs alone,
 * so a search that sees the first n bugs gives the same answer whatever comes after them.
 */
export class TextIndex {
  readonly vectors: TermVector[] = [];
  readonly filedAt: Float64Array;
  private readonly ids = new Map<string, number>();
  /** For each term: a bug that has it, the term's weight there, the next bug, and so on. */
  private readonly postings: number[][] = [];
  private readonly counts: number[] = [];
  private readonly cosines: Float32Array;
  private readonly touched: Int32Array;
  private touchedCount = 0;

  constructor(
    capacity: number,
    readonly templateLines: Set<string>,
  ) {
    this.filedAt = new Float64Array(capacity);
    this.cosines = new Float32Array(capacity);
    this.touched = new Int32Array(capacity);
  }

  add(bug: PastBug): void {
    const position = this.vectors.length;
    const newTerm = (): number => {
      this.counts.push(0);
      return this.postings.push([]) - 1;
    };
    const vector = this.weigh(bug, (term) => getOrCreate(this.ids, term, newTerm), position);
    vector.terms.forEach((term, n) => {
      this.postings[term].push(position, vector.weights[n]);
    });
    this.vectors.push(heaviest(vector));
    this.filedAt[position] = bug.filedAt;
  }

  get termCount(): number {
    return this.postings.length;
  }

  idOf(term: string): number | undefined {
    return this.ids.get(term);
  }

  /** The report's vector, as the first `known` bugs would weigh it. */
  vectorOf(report: Report, known: number): TermVector {
    const knownId = (term: string): number | undefined => {
      const id = this.ids.get(term);
      return id !== undefined && this.postings[id][0] < known ? id : undefined;
    };
    return heaviest(this.weigh(report, knownId, known));
  }

  /** Compares a vector with the first `known` bugs. The answer holds until the next search. */
  search({ terms, weights }: TermVector, known: number): Similarities {
    const { cosines, touched } = this;
    for (let n = 0; n < this.touchedCount; n++) cosines[touched[n]] = 0;
    let count = 0;
    for (let t = 0; t < terms.length; t++) {
      const posting = this.postings[terms[t]];
      const end = 2 * this.holders(terms[t], known);
      for (let n = Math.max(0, end - 2 * MOST_POSTINGS); n < end; n += 2) {
        const bug = posting[n] | 0;
        if (cosines[bug] === 0) touched[count++] = bug;
        cosines[bug] += weights[t] * posting[n + 1];
      }
    }
    this.touchedCount = count;
    return { bugs: touched.subarray(0, count), cosines };
  }

  /** How many of the first `known` bugs have the term. */
  private holders(term: number, known: number): number {
    const posting = this.postings[term];
    return posting.length === 0 || posting[posting.length - 2] < known
      ? posting.length / 2
      : countBelow(posting, known, 2);
  }

  private weigh(report: Report, idOf: (term: string) => number | undefined, known: number): TermVector {
    const { counts } = this;
    const terms: number[] = [];
    visitTerms(report, this.templateLines, (term, weight) => {
      const id = idOf(term);
      if (id === undefined) return;
      if (counts[id] === 0) terms.push(id);
      counts[id] += weight;
    });
    const weights = terms.map(
      (term) => Math.log(1 + counts[term]) * Math.log((known + 20) / (this.holders(term, known) + 3)),
    );
    for (const term of terms) counts[term] = 0;
    const length = Math.sqrt(weights.reduce((total, weight) => total + weight * weight, 0));
    return { terms, weights: weights.map((weight) => weight / length) };
  }
}

function heaviest(vector: TermVector): TermVector {
  const { terms, weights } = vector;
  if (terms.length <= MOST_TERMS) return vector;
  const floor = new Float64Array(weights).sort()[terms.length - MOST_TERMS];
  return { terms: terms.filter((_, n) => weights[n] >= floor), weights: weights.filter((weight) => weight >= floor) };
}
