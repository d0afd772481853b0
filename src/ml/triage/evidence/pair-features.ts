// How a report stands to one group of earlier bugs, besides the cosines.
import { getOrCreate, sum } from '../../../shared/collections';
import { holderAt, placeAt } from '../../../shared/history';
import { DAY } from '../../../shared/time';
import { titleTag } from '../../text/terms';
import { tokenise } from '../../text/tokens';
import { once, type Query } from '../query';
import type { NearCopy } from './near-copies';
import { citedBugs } from './references';

const logDays = (span: number): number => Math.log(0.1 + Math.max(0, span) / DAY);
const numbersIn = (text: string): string => text.match(/\d+/g)?.join() ?? '';

/** The terms that the report shares with a bug. */
const overlapsOf = once(({ past, report, vector }: Query) => {
  const { index } = past.corpus;
  const weights = new Map(Array.from(vector.terms, (term, n) => [term, vector.weights[n]]));
  const inSummary = new Set(tokenise(report.summary).map(({ term }) => index.reader.idOf(term)));
  const whole = sum(Array.from(inSummary, (term) => weights.get(term ?? -1) ?? 0.2));
  const known = new Map<number, { ofSummary: number; strongest: number; count: number }>();
  return (bug: number) =>
    getOrCreate(known, bug, () => {
      const overlap = { ofSummary: 0, strongest: 0, count: 0 };
      const other = index.vectorAt(bug);
      other.terms.forEach((term, n) => {
        const weight = weights.get(term);
        if (weight === undefined) return;
        overlap.count++;
        overlap.strongest = Math.max(overlap.strongest, weight * other.weights[n]);
        if (inSummary.has(term)) overlap.ofSummary += weight / whole;
      });
      return overlap;
    });
});

export const PAIR_FEATURES: Record<string, (query: Query, group: NearCopy) => number | boolean> = {
  gap: ({ report, time, log }, { members }) =>
    logDays((report.filedAt ?? time) - log.bugs[members[members.length - 1]].filedAt),
  gapInYears: ({ report, time, log }, { closest }) =>
    Math.log(1 + Math.max(0, (report.filedAt ?? time) - log.bugs[closest].filedAt) / (365 * DAY)),
  size: (_, { members }) => Math.log(members.length),
  sameProduct: ({ report, log }, { closest }) => log.bugs[closest].product === report.product,
  sameComponent: ({ report, log }, { members }) => members.some((bug) => log.bugs[bug].component === report.component),
  sameReporter: ({ report, log }, { closest }) => log.bugs[closest].reporter === report.reporter,
  inItsComponent: ({ report, log, time }, { original }) =>
    placeAt(log.bugs[original], time).component === report.component,
  summaryCovered: (query, { closest }) => overlapsOf(query)(closest).ofSummary,
  strongestTerm: (query, { closest }) => overlapsOf(query)(closest).strongest,
  sharedTerms: (query, { closest }) => Math.log(1 + overlapsOf(query)(closest).count),
  sameDayAndReporter: ({ report, log, time }, { closest }) =>
    log.bugs[closest].reporter === report.reporter && (report.filedAt ?? time) - log.bugs[closest].filedAt < DAY,
  isHeld: ({ log, time }, { original }) => holderAt(log.bugs[original], time) !== null,
  otherTag: ({ report, log }, { closest }) => {
    const [own, other] = [report, log.bugs[closest]].map(({ summary }) => titleTag(summary)?.tag);
    return Boolean(own && other && own !== other);
  },
  otherNumbers: ({ report, log }, { closest }) => numbersIn(report.summary) !== numbersIn(log.bugs[closest].summary),
  isCited: (query, { members }) => members.some((bug) => citedBugs(query).includes(bug)),
  isOpen: (query, { original }) => closedFor(query, original) === null,
  closedFor: (query, { original }) => Math.log(1 + (closedFor(query, original) ?? 0) / (7 * DAY)),
  wasFixed: (query, { original }) =>
    closedFor(query, original) !== null && query.log.bugs[original].outcome === 'fixed',
  comments: ({ log, time }, { original }) =>
    Math.log(1 + log.bugs[original].comments.filter(({ at }) => at < time).length),
  length: ({ log }, { closest }) => Math.log(20 + log.bugs[closest].description.length),
};

/** How long before the report the bug was closed; null if it was still open. */
function closedFor({ log, time, report }: Query, bug: number): number | null {
  const { closedAt } = log.bugs[bug];
  return closedAt !== null && closedAt < time ? Math.max(0, (report.filedAt ?? time) - closedAt) : null;
}
