// What each kind of evidence adds to Fusion: the replay protocol with that kind's features held at zero.

import { runExperiment } from '../src/ml/evaluation/experiment';
import type { Kind } from '../src/ml/triage/evidence/source';
import { FEATURES } from '../src/ml/triage/people/features';
import { handedOver, selfFixed } from '../src/ml/triage/targets/who';
import { mean } from '../src/shared/collections';
import { experimentSchema } from '../src/shared/evaluation';
import { runtime, SILENT } from '../test/support/history';
import { historyOf, points, TRACKERS, table } from './support';

const LEFT_OUT: Record<string, Kind[]> = {
  Nothing: [],
  'Word models': ['words'],
  'Similar bugs': ['similar'],
  'Title tags, names and cited bugs': ['tag', 'references'],
  'All the text': ['words', 'similar', 'tag', 'references'],
  'Product and component': ['component'],
  Reporter: ['reporter'],
  Holdings: ['holdings'],
  'Recent activity': ['activity'],
};

const whole = [handedOver, selfFixed].map((target) => [target, target.describe] as const);
const histories = TRACKERS.map(historyOf);
const experiment = experimentSchema.parse({ models: ['fusion'] });
const row = table('Left out', 'Handed-over Top-1', 'Handed-over Top-5', 'Top-1', 'Top-5');
for (const [name, kinds] of Object.entries(LEFT_OUT)) {
  for (const [target, describe] of whole) {
    target.describe = (query) => {
      const { candidates, rows } = describe(query);
      return {
        candidates,
        rows: rows.map((value, n) => (kinds.includes(FEATURES[n % FEATURES.length].kind) ? 0 : value)),
      };
    };
  }
  const results: number[][] = [];
  for (const history of histories) {
    const [{ handedOver: others, all }] = (
      await runExperiment({ experiment, history, finished: [] }, SILENT, runtime, () => {})
    ).models;
    results.push([others.top[0], others.top[4], all.top[0], all.top[4]]);
  }
  row(name, ...results[0].map((_, n) => points(mean(results.map((result) => result[n])))));
}
