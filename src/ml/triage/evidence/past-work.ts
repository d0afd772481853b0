// Who lately worked on the bugs that share the report's product, component, reporter or title tag.
import { NONE } from '../../numbering';
import { titleTag } from '../../text/terms';
import { daysBetween, decayTable } from '../decay';
import type { Action } from '../past/facts';
import type { Scope } from '../past/scopes';
import type { Kind, Source } from './source';

const MOST_EVENTS = 300;
const FIXES_COUNTED = 20;
const FAINTEST = 0.004;

type Tallied = Exclude<Scope, 'severity' | 'form'>;

/** Half-lives in days. */
const HALF_LIVES: Record<Tallied, Partial<Record<Action, number[]>>> = {
  all: { fix: [20], handover: [7, 60], comment: [5], report: [3, 20] },
  product: { fix: [14, 120], comment: [20], report: [30], hold: [60] },
  component: {
    unassignedFix: [120],
    fix: [10, 60, 500],
    handover: [20, 180],
    comment: [7, 90],
    report: [8, 60],
    hold: [120],
  },
  reporter: { handover: [10, 90, 700], comment: [3, 30, 360], hold: [120] },
  reporterInComponent: { handover: [20, 360], comment: [60] },
  tag: { unassignedFix: [240], fix: [30, 360], comment: [20, 240], report: [10, 120], hold: [240] },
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

const STREAMS = (Object.keys(HALF_LIVES) as Tallied[]).flatMap((scope) =>
  (Object.entries(HALF_LIVES[scope]) as [Action, number[]][]).map(([action, halfLives]) => ({
    scope,
    action,
    halfLives,
    decays: halfLives.map(decayTable),
  })),
);

export const pastWork: Source = {
  counters: STREAMS.flatMap(({ scope, action, halfLives }) =>
    halfLives.map((halfLife) => {
      const name = `${scope}.${action}.${halfLife}`;
      const [hasAmount, hasTotal] = [WITH_AMOUNTS.includes(name), WITH_TOTALS.includes(name)];
      return { name, kind: KINDS[scope], strength: action === 'report' ? 0.3 : 1, hasAmount, hasTotal };
    }),
  ),
  count(query, tally, first) {
    const { log, groups, itself } = query;
    let counter = first;
    for (const { scope, action, decays } of STREAMS) {
      const events = log.eventsBy(scope, action);
      const { bugs, values, times } = events;
      const time = query.timeOf(action);
      const end = events.endOf(groups[scope], time);
      const start = Math.max(events.startOf(groups[scope]), end - MOST_EVENTS);
      for (const decay of decays) {
        for (let n = end - 1; n >= start; n--) {
          const weight = decay[daysBetween(times[n], time)];
          if (weight < FAINTEST) break;
          if (bugs[n] !== itself) tally.add(values[n], counter, weight);
        }
        counter++;
      }
    }
  },
  reasons({ log, facts, groups, report, time, itself }, person) {
    const phrases: [Scope, Action, string][] = [
      ['component', 'fix', `bugs fixed in ${report.component}`],
      ['tag', 'fix', `fixed bugs tagged ${titleTag(report.summary)?.tag}`],
      ['reporter', 'handover', 'bugs fixed for this reporter'],
      ['all', 'fix', 'bugs fixed in the project'],
    ];
    return phrases.map(([scope, action, which]) => {
      const events = log.eventsBy(scope, action);
      const { bugs, values } = events;
      const [start, latest] = [events.startOf(groups[scope]), [] as number[]];
      // The lead's assignments count as fixes for ranking, but are none to speak of.
      for (let n = events.endOf(groups[scope], time) - 1; n >= start && latest.length < FIXES_COUNTED; n--)
        if (bugs[n] !== itself && facts.fixers[bugs[n]] !== NONE) latest.push(n);
      const own = latest.filter((n) => values[n] === person).map((n) => facts.ids[bugs[n]]);
      const weight = ((scope === 'all' ? 0.25 : 1) * own.length) / (latest.length + 3);
      return { text: `Fixed ${own.length} of the last ${latest.length} ${which}`, bugs: own, weight };
    });
  },
  heat({ report }, { partOf }, heatmap) {
    const tag = heatmap.over([{ field: 'summary', start: 0, end: titleTag(report.summary)?.end ?? 0 }]);
    return heatmap.scaled(tag, partOf('tag'));
  },
};
