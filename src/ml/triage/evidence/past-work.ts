// Who lately worked on the bugs that share the report's product, component, reporter or title tag.
import { range } from '../../../shared/collections';
import { countBelow } from '../../search';
import { titleTag } from '../../text/terms';
import type { Action, Scope, Stream } from '../activity-log';
import { daysBetween, decayTable } from '../decay';
import type { Kind, Source } from './source';

const MOST_EVENTS = 300;
const FIXES_COUNTED = 20;
const FAINTEST = 0.004;

type Tallied = Exclude<Scope, 'severity' | 'form'>;

/** Half-lives in days. */
const HALF_LIVES: Record<Tallied, Partial<Record<Action, number[]>>> = {
  all: { fix: [20], handover: [7, 60], comment: [5], report: [20] },
  product: { fix: [14, 120], comment: [20], hold: [60] },
  component: { fix: [10, 60, 500], handover: [20, 180], comment: [7, 90], report: [60], hold: [120] },
  reporter: { handover: [10, 90, 700], comment: [3, 30, 360], hold: [120] },
  reporterInComponent: { handover: [20, 360], comment: [60] },
  tag: { fix: [30, 360], comment: [20, 240], report: [120], hold: [240] },
};
const KINDS: Record<Tallied, Kind> = {
  all: 'activity',
  product: 'component',
  component: 'component',
  reporter: 'reporter',
  reporterInComponent: 'reporter',
  tag: 'tag',
};
const WITH_TOTALS = ['component.fix.60', 'reporter.handover.90', 'tag.fix.360'];
const WITH_AMOUNTS = [...WITH_TOTALS, 'reporter.comment.30'];

const counters = (Object.keys(HALF_LIVES) as Tallied[]).flatMap((scope) =>
  (Object.entries(HALF_LIVES[scope]) as [Action, number[]][]).flatMap(([action, halfLives]) =>
    halfLives.map((halfLife) => {
      const name = `${scope}.${action}.${halfLife}`;
      const [hasAmount, hasTotal] = [WITH_AMOUNTS.includes(name), WITH_TOTALS.includes(name)];
      const strength = action === 'report' ? 0.3 : 1;
      return { name, kind: KINDS[scope], strength, hasAmount, hasTotal, scope, action, decay: decayTable(halfLife) };
    }),
  ),
);

export const pastWork: Source = {
  counters,
  count({ log, report, time, itself }, tally, first) {
    const scopes: Partial<Record<Scope, (action: Action) => Stream>> = {};
    counters.forEach(({ scope, action, decay }, counter) => {
      scopes[scope] ??= log.streamsIn(scope, report);
      const { bugs, people, times } = scopes[scope](action);
      const end = countBelow(times, time);
      for (let n = end - 1; n >= 0 && n >= end - MOST_EVENTS; n--) {
        const weight = decay[daysBetween(times[n], time)];
        if (weight < FAINTEST) break;
        if (bugs[n] !== itself) tally.add(people[n], first + counter, weight);
      }
    });
  },
  reasons({ log, report, time, itself }, person) {
    const phrases: [Scope, Action, string][] = [
      ['component', 'fix', `bugs fixed in ${report.component}`],
      ['tag', 'fix', `fixed bugs tagged ${titleTag(report.summary)?.tag}`],
      ['reporter', 'handover', 'bugs fixed for this reporter'],
      ['all', 'fix', 'bugs fixed in the project'],
    ];
    return phrases.map(([scope, action, which]) => {
      const { bugs, people, times } = log.streamsIn(scope, report)(action);
      // The lead's assignments count as fixes for ranking, but are none to speak of.
      const latest = range(Math.min(MOST_EVENTS, countBelow(times, time)))
        .map((n) => countBelow(times, time) - 1 - n)
        .filter((n) => bugs[n] !== itself && log.bugs[bugs[n]].fixer)
        .slice(0, FIXES_COUNTED);
      const own = latest.filter((n) => people[n] === person).map((n) => log.bugs[bugs[n]].id);
      const weight = ((scope === 'all' ? 0.25 : 1) * own.length) / (latest.length + 3);
      return { text: `Fixed ${own.length} of the last ${latest.length} ${which}`, bugs: own, weight };
    });
  },
  heat({ report }, { partOf }, heatmap) {
    const tag = heatmap.over([{ field: 'summary', start: 0, end: titleTag(report.summary)?.end ?? 0 }]);
    return heatmap.scaled(tag, partOf('tag'));
  },
};
