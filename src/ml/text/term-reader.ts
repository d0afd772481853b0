import type { Report } from '../../shared/history';
import { grown } from '../search';
import { hashOf } from './hash';
import { visitTerms } from './terms';

/** A report's distinct terms, as numbers, and how much of each it has. */
export interface TermCounts {
  terms: number[];
  counts: number[];
}

/** 31 bits, which V8 keeps unboxed. */
const keyOf = (term: string): number => hashOf(term) >> 1;

/** Numbers the terms of reports by their hashes, so that no word is kept. It remembers each report that it learns. */
export class TermReader {
  private readonly ids = new Map<number, number>();
  private readonly remembered = new Map<string, TermCounts & Pick<Report, 'summary' | 'description'>>();
  private tally = new Float64Array(0);

  /** `keys` are those of an earlier reader, whose numbers this one keeps. */
  constructor(
    readonly templateLines: Set<string>,
    keys: ArrayLike<number> = [],
  ) {
    for (let id = 0; id < keys.length; id++) this.ids.set(keys[id], id);
  }

  get termCount(): number {
    return this.ids.size;
  }

  keys(): Int32Array {
    return Int32Array.from(this.ids.keys());
  }

  idOf(term: string): number | undefined {
    return this.ids.get(keyOf(term));
  }

  /** Reads a report to be indexed, and numbers its new terms. */
  learn(report: Report): TermCounts {
    const known = this.recall(report);
    if (known) return known;
    const { id, summary, description } = report;
    const { terms, counts } = this.count(report, true);
    const reading = { terms, counts, summary, description };
    this.remembered.set(id, reading);
    return reading;
  }

  /** Terms that have no number are given ones past the last, for this reading alone. */
  read(report: Report): TermCounts {
    return this.recall(report) ?? this.count(report, false);
  }

  private recall({ id, summary, description }: Report): TermCounts | undefined {
    const known = this.remembered.get(id);
    return known?.summary === summary && known.description === description ? known : undefined;
  }

  private count(report: Report, mayNumber: boolean): TermCounts {
    const { ids } = this;
    const unknown = mayNumber ? ids : new Map<number, number>();
    const terms: number[] = [];
    visitTerms(report, this.templateLines, (term, weight) => {
      const key = keyOf(term);
      let id = ids.get(key) ?? unknown.get(key);
      if (id === undefined) {
        id = ids.size + (mayNumber ? 0 : unknown.size);
        unknown.set(key, id);
      }
      if (id >= this.tally.length) this.tally = grown(this.tally, 2 * id + 1);
      if (this.tally[id] === 0) terms.push(id);
      this.tally[id] += weight;
    });
    const counts = terms.map((term) => this.tally[term]);
    for (const term of terms) this.tally[term] = 0;
    return { terms, counts };
  }
}
