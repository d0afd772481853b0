import { firstRequest } from '../../../shared/history';
import { TOPICS, type Topic } from '../../../shared/questions';
import { joinRows } from '../../arithmetic';
import { CLASS_EVIDENCE } from '../classes/class-evidence';
import { gives, REPORT_FEATURES, reportFeaturesOf } from '../classes/report-features';
import { LIFT_FEATURES } from '../classes/votes';
import { isFresh } from '../learning/studies';
import { named, type Target } from './target';

const MOST_BUGS = 2500;
const ALL_TOPICS = Object.keys(TOPICS) as Topic[];

const { requests } = CLASS_EVIDENCE;

/** What will a triager ask the reporter for? */
export const lacks: Target<Topic> = {
  features: named([...LIFT_FEATURES, 'isGiven', ...REPORT_FEATURES]),
  prior: { bias: 0, weights: { base: 1, similar: 0.3, reporter: 0.3, component: 0.3, isGiven: -0.7 } },
  learning: { rate: 0.025 },
  isExclusive: false,
  describe(query) {
    const rowOf = (topic: Topic): number[] => {
      const row: number[] = [];
      requests.votesOf(query).describe(row, topic, false);
      return row.concat(
        reportFeaturesOf(query)[REPORT_FEATURES.indexOf(`report.gives.${topic}`)],
        reportFeaturesOf(query),
      );
    };
    return { candidates: ALL_TOPICS, rows: joinRows(ALL_TOPICS.map(rowOf)) };
  },
  select: (studies, past) => (requests.countIn(past) > 1 ? studies.filter(isFresh).slice(-MOST_BUGS) : []),
  isRight: (topic, { bug }) => firstRequest(bug)?.asks?.includes(topic) ?? false,
  reasons: (query, topic) => [
    ...(gives(query.report, topic)
      ? []
      : [{ text: `The report does not seem to give ${TOPICS[topic].title}`, bugs: [] }]),
    ...requests.reason(query, topic, 'similar', 20, (some) => `Triagers asked for that on ${some} most similar bugs`),
    ...requests.reason(query, topic, 'all', 200, (some) => `Triagers asked for it on ${some} latest bugs`),
  ],
  shownAt: ({ bug }) => firstRequest(bug)?.at ?? null,
};
