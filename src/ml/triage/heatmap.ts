import { addTo, getOrCreate, sum } from '../../shared/collections';
import type { Explanation, Span } from '../../shared/ranking';
import { linesOf } from '../text/layout';
import { visitTerms } from '../text/terms';
import type { Query } from './query';

/** A piece of a score, divided among a report's spans. */
export type Shares = Map<Span, number>;

/** Traces evidence back to the places in the report that it came from. */
export class Heatmap {
  private readonly cutAt: number | null;
  private readonly spans = new Set<Span>();
  private readonly occurrences = new Map<number, Shares>();

  constructor(readonly query: Query) {
    const { reader } = query.past.indexes.words;
    this.cutAt = visitTerms(query.report, reader.templateLines, (term, weight, span, partner) => {
      this.spans.add(span);
      const places = getOrCreate(this.occurrences, reader.idOf(term), () => new Map());
      for (const place of partner ? [span, partner] : [span]) addTo(places, place, weight);
    });
  }

  /** The inner product of the report's vector with another, term by term. */
  ofTerms(valueFor: (term: number) => number): Shares {
    const heat: Shares = new Map();
    const { terms, weights } = this.query.vector;
    terms.forEach((term, n) => {
      for (const [span, share] of this.scaled(this.occurrences.get(term) ?? new Map(), weights[n] * valueFor(term)))
        addTo(heat, span, share);
    });
    return heat;
  }

  over(ranges: Span[]): Shares {
    const touches = (span: Span): boolean =>
      ranges.some(({ field, start, end }) => field === span.field && start < span.end && span.start < end);
    return new Map([...this.spans].filter(touches).map((span) => [span, 1]));
  }

  /** Makes it add up to `total`. Evidence that no span accounts for goes to all alike. */
  scaled(heat: Shares, total: number): Shares {
    const whole = sum(heat.values());
    if (whole > 0) return new Map(Array.from(heat, ([span, share]) => [span, (total * share) / whole]));
    return new Map(Array.from(this.spans, (span) => [span, total / this.spans.size]));
  }

  /** Every span that was read, with the sum of its heats, and what was passed over. */
  show(heats: Shares[]): Pick<Explanation, 'tokens' | 'cutAt' | 'templates'> {
    const { report, past } = this.query;
    const templates: Span[] = [];
    let isInRun = false;
    for (const { start, end, kind } of linesOf(report.description, past.indexes.words.reader.templateLines)) {
      if (kind === 'template' && isInRun) templates[templates.length - 1].end = end;
      else if (kind === 'template') templates.push({ field: 'description', start, end });
      isInRun = kind === 'template';
    }
    const tokens = Array.from(this.spans, (span) => ({
      ...span,
      weight: sum(heats.map((heat) => heat.get(span) ?? 0)),
    }));
    return { tokens, cutAt: this.cutAt, templates };
  }
}
