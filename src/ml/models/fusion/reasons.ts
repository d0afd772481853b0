import { addTo, largestFirst, sum } from '../../../shared/collections';
import type { Explanation } from '../../../shared/ranking';
import { addScaled } from '../../tensor/arithmetic';
import type { Dossier } from './evidence';
import { FEATURES, featureRows } from './features';
import { LEXICONS } from './lexicons';
import type { Question } from './question';
import type { Kind } from './signals';
import type { WordShares } from './word-shares';

const SIMILAR_FIXES_SHOWN = 3;
const WEAKEST_SIMILAR_FIX = 0.08;

const PARTS: Record<string, Kind[]> = {
  Text: ['words', 'similar', 'tag', 'references'],
  Component: ['component'],
  Reporter: ['reporter'],
  'Recent activity': ['activity'],
};

export interface Comparison {
  dossier: Dossier;
  shares: WordShares;
  /** The leading candidates. A person is explained by how they differ from the mean of these. */
  rivals: number[];
}

function similarFixes({ juries, ledger }: Dossier, person: number): Explanation['similarFixes'] {
  const closeness = new Map<number, number>();
  for (const { items, scores } of juries) {
    for (const [seat, bug] of items.entries()) {
      if (ledger.fixers[bug] === person && ledger.bugs[bug].fixer)
        closeness.set(bug, Math.max(closeness.get(bug) ?? 0, scores[seat]));
    }
  }
  return largestFirst(closeness)
    .filter(([, score]) => score >= WEAKEST_SIMILAR_FIX)
    .slice(0, SIMILAR_FIXES_SHOWN)
    .map(([bug]) => ({ id: ledger.bugs[bug].id, summary: ledger.bugs[bug].summary }));
}

/** Splits the gap between a person's log-odds and the typical rival's exactly among the evidence, and the text's part among the words. */
export function explainPerson(
  { dossier, shares, rivals }: Comparison,
  question: Question,
  person: number,
): Explanation {
  const row = question.standardise(featureRows(dossier, [person]));
  const rivalRows = question.standardise(featureRows(dossier, rivals));
  const baseline = rivals.length > 0 ? new Float32Array(row.length) : row;
  for (let start = 0; start < rivalRows.length; start += row.length)
    addScaled(baseline, 0, rivalRows, start, row.length, 1 / rivals.length);
  const slopes = question.scorer.slopes(row, baseline).map((slope) => slope * question.calibration.scale);

  const byKind = new Map<Kind, number>();
  const wordSlopes = LEXICONS.map(() => 0);
  FEATURES.forEach(({ kind, lexicon }, n) => {
    addTo(byKind, kind, slopes[n] * (row[n] - baseline[n]));
    if (lexicon !== undefined && rivals.length > 0)
      wordSlopes[lexicon] += slopes[n] * question.standard[FEATURES.length + n];
  });
  const partOf = (kind: Kind): number => byKind.get(kind) ?? 0;
  // Evidence for the person lies in their own ties to the text, and evidence against in their rivals'.
  const favoured = (kind: Kind): number[] =>
    partOf(kind) >= 0 ? [person] : rivals.filter((rival) => rival !== person);

  const parts = Object.entries(PARTS).map(([label, kinds]) => ({ label, weight: sum(kinds.map(partOf)) }));
  if (person === dossier.reporter) parts.push({ label: 'Habit', weight: question.logits(baseline)[0] });
  return {
    login: dossier.ledger.logins[person],
    tokens: shares.tokens([
      shares.ofWordModels(person, rivals, wordSlopes),
      shares.scaled(shares.ofSimilarBugs(favoured('similar')), partOf('similar')),
      shares.scaled(shares.ofTag(), partOf('tag')),
      shares.scaled(shares.ofReferences(favoured('references')), partOf('references')),
    ]),
    parts,
    cutAt: shares.cutAt,
    templates: shares.templates(),
    similarFixes: similarFixes(dossier, person),
  };
}
