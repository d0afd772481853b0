// What kind of report it is, and how often reporters here fix their own.
import { DAY } from '../../../shared/time';
import { countBelow } from '../../search';
import type { Scope } from '../activity-log';
import { contextFeature, type Feature, type Source } from './source';

/** The log-odds that a recent fix in the report's scope was by its own reporter, over about `memory` fixes. */
function selfFixOdds(scope: Scope, memory: number): Feature {
  return contextFeature(`selfFix.${scope}.${memory}`, ({ log, report, time }) => {
    const { bugs, people, times } = log.streamsIn(scope, report)('fix');
    const fixes = [0.5, 0.1];
    for (let n = countBelow(times, time) - 1, weight = 1; n >= 0 && weight > 0.03; n--, weight *= 1 - 1 / memory)
      fixes[Number(people[n] === log.reporters[bugs[n]])] += weight;
    return Math.log(fixes[1] / fixes[0]);
  });
}

export const reportContext: Source = {
  features: [
    contextFeature('staleness', ({ report, time }) => Math.log(1 + Math.max(0, (report.filedAt ?? time) - time) / DAY)),
    contextFeature('length', ({ report }) => Math.log(20 + report.description.length)),
    selfFixOdds('reporter', 4),
    selfFixOdds('reporter', 30),
    selfFixOdds('reporterInComponent', 10),
    selfFixOdds('component', 30),
  ],
};
