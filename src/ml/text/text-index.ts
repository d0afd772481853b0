import type { PastBug, Report } from '../../shared/history';
import { startsOf } from '../arithmetic';
import { countBelow } from '../search';
import type { TermCounts, TermReader } from './term-reader';

/** A report as a unit vector, less its lightest terms. */
export interface TermVector {
  terms: number[];
  weights: number[];
  /** Terms that no other bug has are left out first. The rest had this share of the vector's length. */
  knownShare?: number;
}

export type Reader = Pick<TermReader, 'termCount' | 'learn' | 'read'>;

const MOST_TERMS = 64;
/** A common term is followed back through this many bugs only. */
const MOST_POSTINGS = 500;

/**
 * TF-IDF over bugs in filing order. A term's rarity is always counted among earlier bugs alone,
 * so a search that sees the first n bugs gives the same answer whatever comes after them.
 */
export class TextIndex<Reads extends Reader = TermReader> {
  readonly vectors: TermVector[];
  readonly filedAt: Float64Array;
  readonly termCount: number;
  /** Where each term's postings start: the bugs that have it, in order, and its weight in each. */
  private readonly starts: Int32Array;
  private readonly holders: Int32Array;
  private readonly weights: Float32Array;
  private readonly cosines: Float32Array;
  /** By whole number. */
  private readonly logarithms: Float64Array;

  constructor(
    bugs: PastBug[],
    readonly reader: Reads,
  ) {
    const readings = bugs.map((bug) => reader.learn(bug));
    this.termCount = reader.termCount;
    this.filedAt = Float64Array.from(bugs, ({ filedAt }) => filedAt);
    this.cosines = new Float32Array(bugs.length);
    this.logarithms = new Float64Array(bugs.length + 21).map((_, n) => Math.log(n));

    const holderCounts = new Int32Array(this.termCount);
    for (const { terms } of readings) for (const term of terms) holderCounts[term]++;
    const starts = startsOf(holderCounts);
    this.starts = starts;
    this.holders = new Int32Array(starts[this.termCount]);
    this.weights = new Float32Array(this.holders.length);
    const held = new Int32Array(this.termCount);
    const heldSoFar = (term: number): number => held[term];
    this.vectors = readings.map((reading, bug) => {
      const vector = this.weigh(reading, heldSoFar, bug);
      for (let n = 0; n < vector.terms.length; n++) {
        const posting = starts[vector.terms[n]] + held[vector.terms[n]]++;
        this.holders[posting] = bug;
        this.weights[posting] = vector.weights[n];
      }
      return heaviest(vector);
    });
  }

  /** The report's vector, as the first `known` bugs would weigh it. If `isAmongThem`, it does not count itself. */
  vectorOf(report: Report, known: number, isAmongThem = false): TermVector {
    const reading = this.reader.read(report);
    const holders = reading.terms.map((term) => Math.max(0, this.countHolders(term, known) - Number(isAmongThem)));
    const whole = this.weigh(reading, (_, n) => holders[n], known);
    const isKnown = (_: number, n: number): boolean => holders[n] > 0;
    const weights = whole.weights.filter(isKnown);
    const knownShare = Math.hypot(...weights);
    const kept = heaviest({
      terms: whole.terms.filter(isKnown),
      weights: weights.map((weight) => weight / knownShare),
    });
    return { ...kept, knownShare };
  }

  /** The cosine with each of the first `known` bugs. The answer holds until the next search. */
  search({ terms, weights: wanted }: TermVector, known: number): Float32Array {
    const { holders, weights } = this;
    const cosines = this.cosines.subarray(0, known).fill(0);
    for (let t = 0; t < terms.length; t++) {
      const count = this.countHolders(terms[t], known);
      const end = this.starts[terms[t]] + count;
      const weight = wanted[t];
      for (let n = end - Math.min(count, MOST_POSTINGS); n < end; n++) cosines[holders[n]] += weight * weights[n];
    }
    return cosines;
  }

  /** How many of the first `known` bugs have the term. */
  private countHolders(term: number, known: number): number {
    if (term >= this.termCount) return 0;
    const start = this.starts[term];
    const end = this.starts[term + 1];
    return end === start || this.holders[end - 1] < known
      ? end - start
      : countBelow(this.holders.subarray(start, end), known);
  }

  private weigh(
    { terms, counts }: TermCounts,
    holdersOf: (term: number, place: number) => number,
    known: number,
  ): TermVector {
    const { logarithms } = this;
    const weights: number[] = [];
    let squares = 0;
    for (let n = 0; n < terms.length; n++) {
      const amount = counts[n] === 1 ? Math.LN2 : Math.log(1 + counts[n]);
      const weight = amount * (logarithms[known + 20] - logarithms[holdersOf(terms[n], n) + 3]);
      weights.push(weight);
      squares += weight * weight;
    }
    const length = Math.sqrt(squares);
    for (let n = 0; n < weights.length; n++) weights[n] /= length;
    return { terms, weights };
  }
}

function heaviest(vector: TermVector): TermVector {
  const { terms, weights } = vector;
  if (terms.length <= MOST_TERMS) return vector;
  const floor = new Float64Array(weights).sort()[terms.length - MOST_TERMS];
  return { terms: terms.filter((_, n) => weights[n] >= floor), weights: weights.filter((weight) => weight >= floor) };
}
