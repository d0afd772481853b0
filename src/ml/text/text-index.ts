import type { Report } from '../../shared/history';
import { startsOf } from '../arithmetic';
import { countBelow, grown } from '../search';
import type { TermCounts, TermReader } from './term-reader';

/** A report as a unit vector, less its lightest terms. */
export interface TermVector {
  terms: Int32Array;
  weights: Float32Array;
}

/** Terms that no other bug has are left out of a query first. The rest had `knownShare` of its length. */
export type QueryVector = TermVector & { knownShare: number; allTerms: number[] };

export type Reader = Pick<TermReader, 'termCount' | 'learn' | 'read'> & {
  skipsVectors?: boolean;
  mostPostings?: number;
};

/** Compressed sparse rows: row r has the entries from `starts[r]` up to `starts[r + 1]`. */
interface Rows {
  starts: Int32Array;
  columns: Int32Array;
  weights: Float32Array;
}

/** A row for each term, or only for the ascending `terms`. */
type Postings = Rows & { terms?: Int32Array };

/** All that an index holds of its first `size` bugs. */
export interface IndexState {
  size: number;
  /**
   * For each term, the bugs that have it, in order. Those that came after the index was built are a second part,
   * with rows for their own terms alone, so that adding a few does not copy them all.
   */
  postings: Postings[];
  /** For each bug, its heaviest terms. */
  vectors: Rows;
}

/** A search's answer, which holds until the next. */
export interface Matches {
  /** By bug. */
  cosines: Float32Array;
  /** The closest bugs, roughly best first. */
  bugs: Int32Array;
}

/** A bug that is less alike than this says nothing, and most are. */
const WEAKEST_MATCH = 0.04;
const MOST_MATCHES = 1200;
/** Matches are sorted into this many bands of cosine. */
const BANDS = 128;
/** No later match is closer than an earlier one by more than this. */
export const BAND = 1 / BANDS;
const MOST_TERMS = 64;
/** A common term is followed back through this many bugs only. */
const MOST_POSTINGS = 500;
const NO_ROWS: Rows = { starts: new Int32Array(1), columns: new Int32Array(0), weights: new Float32Array(0) };

/**
 * TF-IDF over bugs in filing order. A term's rarity is always counted among earlier bugs alone, so a search that
 * sees the first n bugs gives the same answer whatever comes after them, and an index can be extended exactly.
 */
export class TextIndex<Reads extends Reader = TermReader> {
  readonly termCount: number;
  readonly state: IndexState;
  private readonly cosines: Float32Array;
  private readonly matched: Int32Array;

  /** The reports follow those of `earlier`. */
  constructor(
    reports: Report[],
    readonly reader: Reads,
    earlier: IndexState = { size: 0, postings: [], vectors: NO_ROWS },
  ) {
    const readings = reports.map((report) => reader.learn(report));
    this.termCount = reader.termCount;
    this.state = readings.length > 0 ? this.extended(earlier, readings) : earlier;
    this.cosines = new Float32Array(this.state.size);
    this.matched = new Int32Array(this.state.size + 1);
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
      const holders = Math.max(0, countHolders(this.state.postings, terms[n], known) - Number(isAmongThem));
      const weight = weightOf(counts[n], holders, known);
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
      allTerms: terms,
      knownShare: Math.sqrt(squares / whole) || 0,
    };
  }

  /** Compares with the first `known` bugs, but for `itself`. */
  search({ terms, weights: wanted }: TermVector, known: number, itself = -1): Matches {
    const { matched } = this;
    const { postings } = this.state;
    const { mostPostings = MOST_POSTINGS } = this.reader as Reader;
    const cosines = this.cosines.subarray(0, known).fill(0);
    const isAmongThem = itself >= 0 && itself < known;
    if (isAmongThem) cosines[itself] = Number.NEGATIVE_INFINITY;
    const weakest = Math.fround(WEAKEST_MATCH);
    let size = 0;
    for (let t = 0; t < terms.length; t++) {
      const weight = wanted[t];
      for (let part = 0; part < postings.length; part++) {
        const count = holdersIn(postings[part], terms[t], known);
        if (count === 0) continue;
        const { starts, columns, weights } = postings[part];
        const end = starts[rowOf(postings[part], terms[t])] + count;
        const newer = part + 1 < postings.length ? holdersIn(postings[part + 1], terms[t], known) : 0;
        for (let n = end - Math.min(count, mostPostings - newer); n < end; n++) {
          const bug = columns[n];
          const before = cosines[bug];
          const after = Math.fround(before + weight * weights[n]);
          cosines[bug] = after;
          // Branch-free: the test is unpredictable.
          matched[size] = bug;
          size += +(before < weakest) & +(after >= weakest);
        }
      }
    }
    if (isAmongThem) cosines[itself] = 0;
    return { cosines, bugs: bestFirst(matched.subarray(0, size), cosines) };
  }

  private extended({ size, postings: parts, vectors }: IndexState, readings: TermCounts[]): IndexState {
    const built = parts.slice(0, 1);
    const later: Postings = built.length > 0 ? withRowsFor(readings, parts[1]) : NO_ROWS;
    const added = new Int32Array(later.terms?.length ?? this.termCount);
    let kept = vectors.columns.length;
    for (const { terms } of readings) {
      for (const term of terms) added[rowOf(later, term)]++;
      if (!this.reader.skipsVectors) kept += Math.min(MOST_TERMS, terms.length);
    }
    const { starts, columns, weights } = withRoom(later, added);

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
        const row = rowOf(later, terms[t]);
        const holders = countHolders(built, terms[t], size) + starts[row + 1] - starts[row] - added[row];
        unscaled[t] = weightOf(counts[t], holders, bug);
        squares += unscaled[t] * unscaled[t];
      }
      const scale = 1 / Math.sqrt(squares);
      for (let t = 0; t < terms.length; t++) {
        const row = rowOf(later, terms[t]);
        const posting = starts[row + 1] - added[row]--;
        columns[posting] = bug;
        weights[posting] = unscaled[t] * scale;
      }
      if (!this.reader.skipsVectors)
        own.starts[bug + 1] = writeHeaviest(terms, unscaled, scale, own.columns, own.weights, own.starts[bug]);
    });
    const postings = [...built, { starts, columns, weights, terms: later.terms }];
    return { size: size + readings.length, postings, vectors: own };
  }
}

/** One past the last row, or more, if the term has none. */
function rowOf({ terms }: Postings, term: number): number {
  if (!terms) return term;
  const row = countBelow(terms, term);
  return terms[row] === term ? row : terms.length;
}

/** The same postings, with an empty row for each term that is new to them. */
function withRowsFor(readings: TermCounts[], old: Postings = NO_ROWS): Postings {
  const oldTerms = old.terms ?? new Int32Array(0);
  const newTerms = new Set<number>();
  for (const { terms } of readings) for (const term of terms) newTerms.add(term);
  const all = grown(oldTerms, oldTerms.length + newTerms.size);
  all.set([...newTerms], oldTerms.length);
  const terms = all.sort().filter((term, n) => term !== all[n - 1]);
  const starts = terms.map((term) => old.starts[countBelow(oldTerms, term)]);
  return { ...old, terms, starts };
}

function holdersIn(part: Postings, term: number, known: number): number {
  const { starts, columns } = part;
  const row = rowOf(part, term);
  if (row >= starts.length - 1) return 0;
  const start = starts[row];
  const end = starts[row + 1];
  return end === start || columns[end - 1] < known ? end - start : countBelow(columns, known, start, end) - start;
}

/** How many of the first `known` bugs have the term. */
function countHolders(postings: Postings[], term: number, known: number): number {
  let count = 0;
  for (const part of postings) count += holdersIn(part, term, known);
  return count;
}

/** A counting sort, which leaves out the weakest bands if there are too many. */
function bestFirst(bugs: Int32Array, cosines: Float32Array): Int32Array {
  const bandOf = (bug: number): number => Math.max(0, ((1 - cosines[bug]) * BANDS) | 0);
  const sizes = new Int32Array(BANDS);
  for (let n = 0; n < bugs.length; n++) sizes[bandOf(bugs[n])]++;
  const next = startsOf(sizes);
  const bands = Math.min(BANDS, countBelow(next, MOST_MATCHES));
  const sorted = new Int32Array(next[bands]);
  for (let n = bugs.length - 1; n >= 0; n--) {
    const band = bandOf(bugs[n]);
    if (band < bands) sorted[next[band]++] = bugs[n];
  }
  return sorted;
}

function weightOf(count: number, holders: number, known: number): number {
  return (count === 1 ? Math.LN2 : Math.log(1 + count)) * Math.log((known + 20) / (holders + 3));
}

/** A copy with this many more entries, blank, at the end of each row. */
function withRoom(old: Rows, added: Int32Array): Rows {
  const starts = grown(old.starts, added.length + 1, old.columns.length);
  let total = old.columns.length;
  for (let row = 0; row < added.length; row++) total += added[row];
  const [columns, weights] = [new Int32Array(total), new Float32Array(total)];
  let [copied, shift] = [0, 0];
  for (let row = 0; row < added.length; row++) {
    const end = starts[row + 1];
    if (end > copied && (added[row] > 0 || row === added.length - 1)) {
      columns.set(old.columns.subarray(copied, end), copied + shift);
      weights.set(old.weights.subarray(copied, end), copied + shift);
      copied = end;
    }
    shift += added[row];
    starts[row + 1] = end + shift;
  }
  return { starts, columns, weights };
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
