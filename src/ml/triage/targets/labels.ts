// Which labels, and what priority?
import type { PastBug } from '../../../shared/history';
import { joinRows } from '../../arithmetic';
import { CLASS_FEATURES, ClassEvidence } from '../classes/class-evidence';
import { REPORT_FEATURES, reportFeaturesOf } from '../classes/report-features';
import { isFresh } from '../learning/studies';
import { mentions } from './component';
import { named, type Target } from './target';

const MOST_BUGS = 2500;

const evidenceOn = (field: 'labels' | 'priority'): ClassEvidence =>
  new ClassEvidence({
    name: field,
    statesOf: ({ [field]: state }: PastBug) => (state ? [state] : []),
    settlesIn: 0,
    learningRate: 3,
  });

export const labelEvidence = evidenceOn('labels');
export const priorityEvidence = evidenceOn('priority');

function targetFor(field: 'labels' | 'priority', evidence: ClassEvidence, mostCandidates: number): Target<string> {
  return {
    features: named([...CLASS_FEATURES, 'inSummary', 'inDescription', ...REPORT_FEATURES]),
    prior: {
      bias: -0.5,
      weights: { base: 1, words: 0.3, similar: 0.5, form: 0.3, tag: 0.3, reporter: 0.2, inSummary: 1.5 },
    },
    isExclusive: field === 'priority',
    describe(query) {
      const votes = evidence.votesOf(query);
      const candidates = votes.leaders(mostCandidates);
      const rowOf = (name: string): number[] => {
        const row: number[] = [];
        votes.describe(row, name);
        return row.concat(mentions(query, name), reportFeaturesOf(query));
      };
      return { candidates, rows: joinRows(candidates.map(rowOf)) };
    },
    select: (studies, past) =>
      evidence.indexOf(past).names.length > 0
        ? studies.filter((study) => isFresh(study) && study.bug[field]).slice(-MOST_BUGS)
        : [],
    reasons: (query, name) => [
      ...evidence.reason(
        query,
        name,
        'similar',
        10,
        (some, isOne) => `${some} most similar bugs ${isOne ? 'has' : 'have'} it`,
      ),
      ...evidence.reason(query, name, 'all', 100, (some, isOne) => `${some} latest bugs ${isOne ? 'has' : 'have'} it`),
    ],
    isRight: (name, { bug }) => bug[field]?.classes.includes(name) ?? false,
  };
}

export const labels = targetFor('labels', labelEvidence, 30);
export const priority = targetFor('priority', priorityEvidence, 5);
