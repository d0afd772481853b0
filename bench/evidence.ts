// What each kind of evidence adds to "who": the newest fixes, ranked with that kind's features held at zero.
import { seededRandom } from '../src/ml/random';
import type { Kind } from '../src/ml/triage/evidence/source';
import { learnPredictor } from '../src/ml/triage/learning/learner';
import { type Example, materialFor, replay } from '../src/ml/triage/learning/replay';
import { isFresh } from '../src/ml/triage/learning/studies';
import { FEATURES } from '../src/ml/triage/people/features';
import { handedOver } from '../src/ml/triage/targets/who';
import { mean } from '../src/shared/collections';
import { SILENT } from '../test/support/history';
import { ARRIVAL_TRACKERS, historyOf, points, quantile, table } from './support';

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
  'The thread': ['thread'],
};
const LEARNT_SHARE = 0.7;

/** For each row of the table: Top-1 and Top-5 on arriving bugs, and Top-1 on those that were still open later. */
async function figuresFor(tracker: string): Promise<number[][]> {
  const random = seededRandom(1);
  const material = await materialFor(historyOf(tracker), random);
  const replayed = await replay(material, [handedOver], { trials: [], tried: [] }, random, SILENT);
  const examples = replayed.examples.get(handedOver) as Example[];
  const cutOff = quantile(
    examples.map(({ study }) => study.from),
    LEARNT_SHARE,
  );
  const figures: number[][] = [];
  for (const kinds of Object.values(LEFT_OUT)) {
    const isKept = FEATURES.map(({ kind }) => Number(!kinds.includes(kind)));
    const blanked = examples.map((each) => ({
      ...each,
      rows: each.rows.map((value, n) => value * isKept[n % isKept.length]),
    }));
    const learnt = blanked.filter(({ study }) => (handedOver.knownAt?.(study) ?? 0) < cutOff);
    const { predictor } = await learnPredictor(handedOver, learnt, learnt.length, seededRandom(1), SILENT);
    const [arriving, later] = [true, false].map((fresh) =>
      blanked
        .filter(
          ({ study, isStandIn }) =>
            study.from >= cutOff && !isStandIn && !study.isHandicapped && isFresh(study) === fresh,
        )
        .map((example) => {
          const chances = predictor.chances(example);
          return example.answer < chances.length
            ? chances.filter((chance) => chance > chances[example.answer]).length
            : Number.POSITIVE_INFINITY;
        }),
    );
    const within = (ranks: number[], top: number): number => mean(ranks.map((rank) => Number(rank < top)));
    figures.push([within(arriving, 1), within(arriving, 5), within(later, 1)]);
  }
  return figures;
}

const results: number[][][] = [];
for (const tracker of process.argv.length > 2 ? process.argv.slice(2) : ARRIVAL_TRACKERS)
  results.push(await figuresFor(tracker));
const row = table('Left out', 'Top-1', 'Top-5', 'Top-1, later');
for (const [n, name] of Object.keys(LEFT_OUT).entries())
  row(name, ...[0, 1, 2].map((column) => points(mean(results.map((figures) => figures[n][column])))));
