import { largestFirst, sum } from '../../../shared/collections';
import type { Explanation, Reason } from '../../../shared/ranking';
import { neighboursOf } from '../evidence/similar-bugs';
import type { Contrast, Kind } from '../evidence/source';
import { SOURCES } from '../evidence/sources';
import type { Heatmap } from '../heatmap';
import type { Predictor } from '../learning/predictor';
import type { Query } from '../query';
import { FEATURES, featureRows } from './features';

const SIMILAR_FIXES_SHOWN = 3;
const WEAKEST_SIMILAR_FIX = 0.08;

const PARTS: Record<string, Kind[]> = {
  Text: ['words', 'similar', 'tag', 'references', 'commits', 'similarCommits'],
  Component: ['component'],
  Reporter: ['reporter'],
  'Open bugs': ['holdings'],
  Thread: ['thread'],
  'Recent activity': ['activity'],
};

function similarFixes(query: Query, person: number): Explanation['similarFixes'] {
  const { fixers, ids } = query.facts;
  const closeness = new Map<number, number>();
  for (const { items, scores } of neighboursOf(query)) {
    for (const [n, bug] of items.entries())
      if (fixers[bug] === person) closeness.set(bug, Math.max(closeness.get(bug) ?? 0, scores[n]));
  }
  return largestFirst(closeness)
    .filter(([, score]) => score >= WEAKEST_SIMILAR_FIX)
    .slice(0, SIMILAR_FIXES_SHOWN)
    .map(([bug]) => ids[bug]);
}

/** Splits the gap between a person's log-odds and their rivals' mean among the evidence, and the text's part among the words. */
export function explainPerson(heatmap: Heatmap, by: Predictor, person: number, rivals: number[]): Explanation {
  const { query } = heatmap;
  const { slopes, contributions, baseline } = by.attribute(featureRows(query, [person]), featureRows(query, rivals));
  const partOf = (kind: Kind): number => sum(contributions.filter((_, n) => FEATURES[n].kind === kind));
  const contrast: Contrast = {
    person,
    rivals,
    partOf,
    slopeOf: (feature) => slopes[FEATURES.findIndex(({ name }) => name === feature)],
    favouredBy: (kind) => (partOf(kind) >= 0 ? [person] : rivals.filter((rival) => rival !== person)),
  };
  const parts = Object.entries(PARTS).map(([label, kinds]) => ({ label, weight: sum(kinds.map(partOf)) }));
  if (person === query.reporter) parts.push({ label: 'Habit', weight: baseline });
  return {
    login: query.log.logins[person],
    ...heatmap.show(SOURCES.flatMap((source) => source.heat?.(query, contrast, heatmap) ?? [])),
    parts,
    similarFixes: similarFixes(query, person),
  };
}

const MOST_REASONS = 3;

/** The strongest facts that tie a person to the report, whichever model ranked them. */
export function reasonsFor(query: Query, person: number): Reason[] {
  return SOURCES.flatMap((source) => source.reasons?.(query, person) ?? [])
    .filter(({ weight }) => weight > 0)
    .sort((a, b) => b.weight - a.weight)
    .slice(0, MOST_REASONS)
    .map(({ text, bugs }) => ({ text, bugs }));
}
