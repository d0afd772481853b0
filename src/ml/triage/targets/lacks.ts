import type { PastBug, Remark } from '../../../shared/history';
import { TOPICS, type Topic } from '../../../shared/questions';
import { DAY } from '../../../shared/time';
import { joinRows } from '../../arithmetic';
import { ClassEvidence, LIFT_FEATURES } from '../classes/class-evidence';
import { gives, REPORT_FEATURES, reportFeaturesOf } from '../classes/report-features';
import { isFresh } from '../learning/studies';
import { named, type Target } from './target';

const MOST_BUGS = 2500;
const ALL_TOPICS = Object.keys(TOPICS) as Topic[];

export const firstRequest = ({ comments }: PastBug): Remark | undefined => comments.find(({ asks }) => asks);

export const requests = new ClassEvidence({
  name: 'requests',
  statesOf(bug) {
    const request = firstRequest(bug);
    return [
      { at: bug.filedAt, classes: ['nothing'] },
      ...(request?.asks ? [{ at: request.at, classes: request.asks }] : []),
    ];
  },
  settlesIn: 7 * DAY,
  learningRate: 0.5,
});

/** What will a triager ask the reporter for? */
export const lacks: Target<Topic> = {
  features: named([...LIFT_FEATURES, 'isGiven', ...REPORT_FEATURES]),
  prior: { bias: 0, weights: { base: 1, similar: 0.3, reporter: 0.3, component: 0.3, isGiven: -0.7 } },
  isExclusive: false,
  describe(query) {
    const rowOf = (topic: Topic): number[] => {
      const row: number[] = [];
      requests.votesOf(query).describe(row, topic, false);
      return row.concat(Number(gives(query.report, topic)), reportFeaturesOf(query));
    };
    return { candidates: ALL_TOPICS, rows: joinRows(ALL_TOPICS.map(rowOf)) };
  },
  select: (studies, past) => (requests.indexOf(past).names.length > 1 ? studies.filter(isFresh).slice(-MOST_BUGS) : []),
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
