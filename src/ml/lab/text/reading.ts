import { sum } from '../../../shared/collections';
import type { Report } from '../../../shared/history';
import { type Explanation, NO_REASONS, type Span } from '../../../shared/ranking';
import { tokenise } from '../../text/tokens';
import { expandAbbreviations } from './abbreviations';

export interface Reading {
  /** Summary and description, then product and component. */
  terms: string[];
  /** Where the leading terms stand in the report. Product and component have no span. */
  spans: Span[];
  cutAt: number | null;
}

/** A report's first known words, always leaving room for its component. */
export function readReport(report: Report, limit: number, isKnown: (term: string) => boolean): Reading {
  const place = tokenise(expandAbbreviations(`${report.product} ${report.component}`))
    .map(({ term }) => term)
    .filter(isKnown)
    .slice(0, limit >> 1);
  const terms: string[] = [];
  const spans: Span[] = [];
  for (const field of ['summary', 'description'] as const) {
    for (const { term, start, end } of tokenise(report[field])) {
      if (!isKnown(term)) continue;
      if (terms.length + place.length === limit) {
        return { terms: terms.concat(place), spans, cutAt: field === 'summary' ? 0 : start };
      }
      terms.push(term);
      spans.push({ field, start, end });
    }
  }
  return { terms: terms.concat(place), spans, cutAt: null };
}

/** `shares` has a number for each term of the reading. */
export function explainReading(
  { spans, cutAt }: Reading,
  shares: Float64Array,
  bias: number,
): Omit<Explanation, 'login'> {
  return {
    ...NO_REASONS,
    tokens: spans.map((span, position) => ({ ...span, weight: shares[position] })),
    parts: [
      { label: 'Text', weight: sum(shares.subarray(0, spans.length)) },
      { label: 'Component', weight: sum(shares.subarray(spans.length)) },
      { label: 'Baseline', weight: bias },
    ],
    cutAt,
  };
}
