import type { PastBug, Report } from '../../shared/history';
import { startsOf } from '../arithmetic';
import { countBelow, grown } from '../search';
import type { TermCounts, TermReader } from './term-reader';

/** A report as a unit vector, less its lightest terms. */
export interface TermVector {
  terms: Int32Array;
  weights: Float32Array;
}

/** Terms that no other bug has are left out of a query first. The rest had `knownShare` of its length. */
export type QueryVector = TermVector & { knownShare: number };

export type Reader = Pick<TermReader, 'termCount' | 'learn' | 'read'> & { skipsVectors?: boolean };

/** Compressed sparse rows: row r has the entries from `starts[r]` up to `starts[r + 1]`. */
interface Rows {
  starts: Int32Array;
  columns: Int32Array;
  weights: Float32Array;
}

/** All that an index holds of its first `size` bugs. */
export interface IndexState {
  size: number;
  /** For each term, the bugs that have it, in order. */
  postings: Rows;
  /** For each bug, its heaviest terms. */
  vectors: Rows;
}

const MOST_TERMS = 64;
/** A common term is followed back through this many bugs only. */
const MOST_POSTINGS = 500;
const NO_ROWS: Rows = { starts: new Int32Array(1), columns: new Int32Array(0), weights: new Float32Array(0) };

/**
 * TF-IDF over bugs in filing order. A term's rarity is always counted among earlier bugs alone, so a search that
 * sees the first n bugs gives the same answer whatever comes after them, and an index can be extended exactly.
 */
export class TextIndex<Reads extends Reader = TermReader> {
  readonly filedAt: Float64Array;
  readonly termCount: number;
  readonly state: IndexState;
  private readonly cosines: Float32Array;
  /** By whole number. */
  private readonly logarithms: Float64Array;

  /** `earlier` is the state of an index of the first of these bugs. */
  constructor(
    bugs: PastBug[],
    readonly reader: Reads,
    earlier: IndexState = { size: 0, postings: NO_ROWS, vectors: NO_ROWS },
  ) {
    const readings = bugs.slice(earlier.size).map((bug) => reader.learn(bug));
    this.termCount = reader.termCount;
    this.filedAt = new Float64Array(bugs.length).map((_, n) => bugs[n].filedAt);
    this.cosines = new Float32Array(bugs.length);
    this.logarithms = new Float64Array(bugs.length + 21).map((_, n) => Math.log(n));
    this.state = readings.length > 0 || earlier.size === 0 ? this.extended(earlier, readings) : earlier;
  }

  vectorAt(bug: number): TermVector {
    const { starts, columns, weights } = this.state.vectors;
    return {
      terms: columns.subarray(starts[bug], starts[bug + 1]),
      weights: weights.subarray(starts[bug], starts[bug + 1]),
    };
  }

  /** The report's vector, as the first `known` bugs would weigh it. If `isAmongThem`, it does not count itself. */
  vectorOf(report: Report, known: number, isAmongThem = false): QueryVector {
    const { terms, counts } = this.reader.read(report);
    const [seen, weights]: number[][] = [[], []];
    let [whole, squares] = [0, 0];
    for (let n = 0; n < terms.length; n++) {
      const holders = Math.max(0, this.countHolders(terms[n], known) - Number(isAmongThem));
      const weight = this.weightOf(counts[n], holders, known);
      whole += weight * weight;
      if (holders === 0) continue;
      squares += weight * weight;
      seen.push(terms[n]);
      weights.push(weight);
    }
    const vector = { terms: new Int32Array(MOST_TERMS), weights: new Float32Array(MOST_TERMS) };
    const size = writeHeaviest(seen, weights, 1 / Math.sqrt(squares), vector.terms, vector.weights, 0);
    return {
      terms: vector.terms.subarray(0, size),
      weights: vector.weights.subarray(0, size),
      knownShare: Math.sqrt(squares / whole) || 0,
    };
  }

  /** The cosine with each of the first `known` bugs. The answer holds until the next search. */
  search({ terms, weights: wanted }: TermVector, known: number): Float32Array {
    const { starts, columns, weights } = this.state.postings;
    const cosines = this.cosines.subarray(0, known).fill(0);
    for (let t = 0; t < terms.length; t++) {
      const count = this.countHolders(terms[t], known);
      const end = starts[terms[t]] + count;
      const weight = wanted[t];
      for (let n = end - Math.min(count, MOST_POSTINGS); n < end; n++) cosines[columns[n]] += weight * weights[n];
    }
    return cosines;
  }

  /** How many of the first `known` bugs have the term. */
  private countHolders(term: number, known: number): number {
    if (term >= this.termCount) return 0;
    const { starts, columns } = this.state.postings;
    const start = starts[term];
    const end = starts[term + 1];
    return end === start || columns[end - 1] < known ? end - start : countBelow(columns, known, start, end) - start;
  }

  private weightOf(count: number, holders: number, known: number): number {
    return (
      (count === 1 ? Math.LN2 : Math.log(1 + count)) * (this.logarithms[known + 20] - this.logarithms[holders + 3])
    );
  }

  private extended({ size, postings: old, vectors }: IndexState, readings: TermCounts[]): IndexState {
    const held = new Int32Array(this.termCount);
    for (let term = 0; term < old.starts.length - 1; term++) held[term] = old.starts[term + 1] - old.starts[term];
    const lengths = held.slice();
    let kept = vectors.columns.length;
    for (const { terms } of readings) {
      for (const term of terms) lengths[term]++;
      if (!this.reader.skipsVectors) kept += Math.min(MOST_TERMS, terms.length);
    }
    const starts = startsOf(lengths);
    const [columns, weights] = [new Int32Array(starts[this.termCount]), new Float32Array(starts[this.termCount])];
    for (let term = 0, from = 0; from < old.columns.length; term++) {
      for (let to = starts[term], end = to + held[term]; to < end; to++, from++) {
        columns[to] = old.columns[from];
        weights[to] = old.weights[from];
      }
    }

    const own = {
      starts: grown(vectors.starts, size + readings.length + 1),
      columns: grown(vectors.columns, kept),
      weights: grown(vectors.weights, kept),
    };
    const unscaled: number[] = [];
    readings.forEach(({ terms, counts }, n) => {
      const bug = size + n;
      let squares = 0;
      unscaled.length = terms.length;
      for (let t = 0; t < terms.length; t++) {
        unscaled[t] = this.weightOf(counts[t], held[terms[t]], bug);
        squares += unscaled[t] * unscaled[t];
      }
      const scale = 1 / Math.sqrt(squares);
      for (let t = 0; t < terms.length; t++) {
        const posting = starts[terms[t]] + held[terms[t]]++;
        columns[posting] = bug;
        weights[posting] = unscaled[t] * scale;
      }
      if (!this.reader.skipsVectors)
        own.starts[bug + 1] = writeHeaviest(terms, unscaled, scale, own.columns, own.weights, own.starts[bug]);
    });
    return { size: size + readings.length, postings: { starts, columns, weights }, vectors: own };
  }
}

/** Writes the heaviest terms, scaled, from `start` on, and gives where they end. */
function writeHeaviest(
  terms: number[],
  weights: number[],
  scale: number,
  toTerms: Int32Array,
  toWeights: Float32Array,
  start: number,
): number {
  const sorted = terms.length > MOST_TERMS ? new Float64Array(weights).sort().subarray(-MOST_TERMS) : null;
  const floor = sorted ? sorted[0] : Number.NEGATIVE_INFINITY;
  let ties = sorted ? sorted.lastIndexOf(floor) + 1 : 0;
  let end = start;
  for (let n = 0; n < terms.length; n++) {
    if (weights[n] < floor || (weights[n] === floor && ties-- <= 0)) continue;
    toTerms[end] = terms[n];
    toWeights[end++] = weights[n] * scale;
  }
  return end;
}
