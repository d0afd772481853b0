// What kind of report it is, and how often reporters here fix their own.
import { daysPassed } from '../decay';
import type { Scope } from '../past/scopes';
import type { Query } from '../query';
import { contextFeatures, type Source } from './source';

/** The log-odds that a recent fix in the report's scope was by its own reporter, over about `memory` fixes. */
function selfFixOdds(scope: Scope, memory: number): (query: Query) => number {
  return ({ log, facts, groups, time }) => {
    const events = log.eventsBy(scope, 'fix');
    const start = events.startOf(groups[scope]);
    const fixes = [0.5, 0.1];
    for (let n = events.endOf(groups[scope], time) - 1, weight = 1; n >= start && weight > 0.03; n--) {
      fixes[Number(events.values[n] === facts.reporters[events.bugs[n]])] += weight;
      weight *= 1 - 1 / memory;
    }
    return Math.log(fixes[1] / fixes[0]);
  };
}

export const reportContext: Source = {
  features: [
    contextFeatures({
      staleness: ({ report, time }) => Math.log(1 + daysPassed(time, report.filedAt ?? time)),
      filingSpan: ({ time, filingTime }) => Math.log(1 + daysPassed(time, filingTime)),
      length: ({ report }) => Math.log(20 + report.description.length),
      'selfFix.reporter.4': selfFixOdds('reporter', 4),
      'selfFix.reporter.30': selfFixOdds('reporter', 30),
      'selfFix.reporterInComponent.10': selfFixOdds('reporterInComponent', 10),
      'selfFix.component.30': selfFixOdds('component', 30),
    }),
  ],
};
