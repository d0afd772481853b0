// Whether heatmaps are faithful: how far the first candidate falls when three words are blanked.
import { historyBefore, newestPart, roundsOf } from '../src/ml/evaluation/protocols';
import { seededRandom, shuffled } from '../src/ml/random';
import { mean } from '../src/shared/collections';
import { type Report, reportOf } from '../src/shared/history';
import type { Span } from '../src/shared/ranking';
import { trained } from '../test/support/history';
import { historyOf, points, TRACKERS, table } from './support';

const BLANKED = 3;
const CASES = [
  ...TRACKERS.map((tracker) => ({ model: 'fusion', tracker, newest: undefined })),
  ...['golang', 'qooxdoo'].map((tracker) => ({ model: 'atten-crnn', tracker, newest: 3000 })),
];

function blanked(report: Report, spans: Span[]): Report {
  const text = { ...report };
  for (const { field, start, end } of spans)
    text[field] = text[field].slice(0, start).padEnd(end) + text[field].slice(end);
  return text;
}

const random = seededRandom(1);
const row = table('Model', 'Tracker', 'Hottest three', 'Random three', 'Ratio');
for (const { model, tracker, newest } of CASES) {
  const history = newestPart(historyOf(tracker), newest);
  const round = roundsOf('replay', history)[4];
  const { ranker } = await trained(model, historyBefore(history, round), { backend: 'auto' });
  const falls: number[][] = [];
  for (const report of round.bugs.map(reportOf)) {
    const [[first]] = await ranker.rank([report]);
    const [{ tokens }] = await ranker.explain(report, [first.login]);
    if (tokens.length <= BLANKED) continue;
    const orders = [tokens.toSorted((a, b) => b.weight - a.weight), shuffled(tokens, random)];
    const rankings = await ranker.rank(orders.map((order) => blanked(report, order.slice(0, BLANKED))));
    falls.push(
      rankings.map(
        (ranking) => first.probability - (ranking.find(({ login }) => login === first.login)?.probability ?? 0),
      ),
    );
  }
  const [hottest, chance] = [0, 1].map((n) => mean(falls.map((fall) => fall[n])));
  row(model, tracker, points(hottest), points(chance), (hottest / chance).toFixed(1));
}
