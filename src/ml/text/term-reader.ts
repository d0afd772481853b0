import type { Report } from '../../shared/history';
import { shapeTest } from './layout';
import { visitTerms } from './terms';

/** A report's distinct terms, as numbers, and how much of each it has. */
export interface TermCounts {
  terms: number[];
  counts: number[];
}

type Remembered = TermCounts & Pick<Report, 'summary' | 'description'>;

/** Past this many changes to the template lines, reading every report again is quicker than finding those affected. */
const MOST_TEMPLATE_CHANGES = 40;

/** Numbers the terms of reports, and remembers each report, since reading them is most of an index's cost. */
export class TermReader {
  private readonly ids: Map<string, number>;
  private readonly remembered = new Map<string, Remembered>();
  private readonly tally: number[];

  /** What `earlier` made of any of `reports` is taken over, if it would still read the same. */
  constructor(
    readonly templateLines: Set<string>,
    earlier?: TermReader,
    reports: Report[] = [],
  ) {
    this.ids = earlier?.ids ?? new Map();
    this.tally = earlier?.tally ?? [];
    if (!earlier) return;
    const changed = [...templateLines, ...earlier.templateLines]
      .filter((line) => templateLines.has(line) !== earlier.templateLines.has(line))
      .map(shapeTest);
    if (changed.length > MOST_TEMPLATE_CHANGES) return;
    for (const report of reports) {
      const { id, summary, description } = report;
      const known = earlier.recall(report);
      if (known && !changed.some((isIn) => isIn(description)))
        this.remembered.set(id, { terms: known.terms, counts: known.counts, summary, description });
    }
  }

  get termCount(): number {
    return this.ids.size;
  }

  idOf(term: string): number | undefined {
    return this.ids.get(term);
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

  /** Leaves out the terms that have no number. */
  read(report: Report): TermCounts {
    return this.recall(report) ?? this.count(report, false);
  }

  private recall({ id, summary, description }: Report): Remembered | undefined {
    const known = this.remembered.get(id);
    return known?.summary === summary && known.description === description ? known : undefined;
  }

  private count(report: Report, mayNumber: boolean): TermCounts {
    const { ids, tally } = this;
    const terms: number[] = [];
    visitTerms(report, this.templateLines, (term, weight) => {
      let id = ids.get(term);
      if (id === undefined) {
        if (!mayNumber) return;
        id = tally.push(0) - 1;
        ids.set(term, id);
      }
      if (tally[id] === 0) terms.push(id);
      tally[id] += weight;
    });
    const counts = terms.map((term) => tally[term]);
    for (const term of terms) tally[term] = 0;
    return { terms, counts };
  }
}
