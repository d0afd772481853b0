import { hashOf } from '../../shared/hash';
import type { Report } from '../../shared/history';
import { Hashes, type HashesState, NONE } from '../numbering';
import { grown } from '../search';
import { visitTerms } from './terms';

/** A report's distinct terms, as numbers, and how much of each it has. */
export interface TermCounts {
  terms: number[];
  counts: number[];
}

/** Numbers the terms of reports by their hashes, so that no word is kept. It remembers each report that it learns. */
export class TermReader {
  readonly ids: Hashes;
  private readonly remembered = new Map<string, TermCounts & Pick<Report, 'summary' | 'description'>>();
  private tally = new Float64Array(0);

  /** `ids` are those of an earlier reader, whose numbers this one keeps. */
  constructor(
    readonly templateLines: Set<string>,
    ids?: HashesState,
  ) {
    this.ids = new Hashes(ids);
  }

  get termCount(): number {
    return this.ids.size;
  }

  /** `NONE` for a term that it has not met. */
  idOf(term: string): number {
    return this.ids.find(hashOf(term));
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
    const unknown = new Hashes();
    const terms: number[] = [];
    visitTerms(report, this.templateLines, (term, weight) => {
      const hash = hashOf(term);
      let id = mayNumber ? ids.add(hash) : ids.find(hash);
      if (id === NONE) id = ids.size + unknown.add(hash);
      if (id >= this.tally.length) this.tally = grown(this.tally, 2 * id + 1);
      if (this.tally[id] === 0) terms.push(id);
      this.tally[id] += weight;
    });
    const counts = terms.map((term) => this.tally[term]);
    for (const term of terms) this.tally[term] = 0;
    return { terms, counts };
  }
}
