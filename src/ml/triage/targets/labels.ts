// Which labels, and what priority?
import { joinRows } from '../../arithmetic';
import { CLASS_EVIDENCE, type ClassEvidence } from '../classes/class-evidence';
import { mentions } from '../classes/mentions';
import { REPORT_FEATURES, reportFeaturesOf } from '../classes/report-features';
import { CLASS_FEATURES } from '../classes/votes';
import { isFresh } from '../learning/studies';
import { named, type Target } from './target';

const MOST_BUGS = 2500;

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
      evidence.countIn(past) > 0 ? studies.filter((study) => isFresh(study) && study.bug[field]).slice(-MOST_BUGS) : [],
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

export const labels = targetFor('labels', CLASS_EVIDENCE.labels, 30);
export const priority = targetFor('priority', CLASS_EVIDENCE.priorities, 5);
