// How a report stands to one group of earlier bugs, besides the cosines.
import { sum } from '../../../shared/collections';
import { componentKey } from '../../../shared/history';
import { NONE } from '../../numbering';
import { CLASS_EVIDENCE } from '../classes/class-evidence';
import { daysPassed } from '../decay';
import { hashOfNumbersIn } from '../past/facts';
import type { Scope } from '../past/scopes';
import { type Query, summaryTermsOf } from '../query';
import type { NearCopy } from './near-copies';
import { citedBugs } from './references';

/** Gives the terms that the report shares with a bug. */
function overlapsWith(query: Query): (bug: number) => Record<'ofSummary' | 'strongest' | 'count', number> {
  const { past, vector } = query;
  const index = past.indexes.words;
  const weights = new Map<number, number>();
  for (let n = 0; n < vector.terms.length; n++) weights.set(vector.terms[n], vector.weights[n]);
  const inSummary = new Set(summaryTermsOf(query));
  const whole = sum(Array.from(inSummary, (term) => weights.get(term) ?? 0.2));
  return (bug) => {
    const overlap = { ofSummary: 0, strongest: 0, count: 0 };
    const other = index.vectorAt(bug);
    for (let n = 0; n < other.terms.length; n++) {
      const weight = weights.get(other.terms[n]);
      if (weight === undefined) continue;
      overlap.count++;
      overlap.strongest = Math.max(overlap.strongest, weight * other.weights[n]);
      if (inSummary.has(other.terms[n])) overlap.ofSummary += weight / whole;
    }
    return overlap;
  };
}

export const PAIR_FEATURES = [
  'gap',
  'gapInYears',
  'size',
  'sameProduct',
  'sameComponent',
  'sameReporter',
  'inItsComponent',
  'summaryCovered',
  'strongestTerm',
  'sharedTerms',
  'sameDayAndReporter',
  'isHeld',
  'otherTag',
  'otherNumbers',
  'isCited',
  'isOpen',
  'closedFor',
  'unseenFor',
  'wasFixed',
  'voices',
  'length',
] as const;

export function pairFeaturesOf(
  query: Query,
): (group: NearCopy) => Record<(typeof PAIR_FEATURES)[number], number | boolean> {
  const { facts, log, groups, report, time } = query;
  const filedAt = report.filedAt ?? time;
  const [overlapOf, numbers, cited] = [overlapsWith(query), hashOfNumbersIn(report.summary), citedBugs(query)];
  const isInItsComponent = CLASS_EVIDENCE.places.testFor(query, componentKey(report));
  const [holders, comments] = [log.latest('holder', time), log.eventsBy('bug', 'comment')];
  const shares = (scope: Scope, bug: number): boolean => facts.groups[scope].ofBug[bug] === groups[scope];
  const daysSince = (at: number): number => daysPassed(at, filedAt);

  return ({ original, closest, members }) => {
    const { ofSummary, strongest, count } = overlapOf(closest);
    const isOpen = facts.closedAt[original] >= time;
    return {
      gap: Math.log(0.1 + daysSince(facts.filedAt[members[members.length - 1]])),
      gapInYears: Math.log(1 + daysSince(facts.filedAt[closest]) / 365),
      size: Math.log(members.length),
      sameProduct: shares('product', closest),
      sameComponent: members.some((bug) => shares('component', bug)),
      sameReporter: shares('reporter', closest),
      inItsComponent: isInItsComponent(original) ?? shares('component', original),
      summaryCovered: ofSummary,
      strongestTerm: strongest,
      sharedTerms: Math.log(1 + count),
      sameDayAndReporter: shares('reporter', closest) && daysSince(facts.filedAt[closest]) < 1,
      isHeld: holders[original] !== NONE,
      otherTag: groups.tag !== NONE && facts.groups.tag.ofBug[closest] !== NONE && !shares('tag', closest),
      otherNumbers: numbers !== facts.summaryNumbers[closest],
      isCited: members.some((bug) => cited.includes(bug)),
      isOpen,
      closedFor: isOpen ? 0 : Math.log(1 + daysSince(facts.closedAt[original]) / 7),
      // It may have closed since the mirror last heard of it.
      unseenFor: isOpen ? Math.log(1 + daysSince(Math.max(time, facts.filedAt[original])) / 7) : 0,
      wasFixed: !isOpen && facts.wasFixed[original] === 1,
      voices: Math.log(1 + comments.endOf(original, time) - comments.startOf(original)),
      length: Math.log(20 + facts.lengths[closest]),
    };
  };
}
