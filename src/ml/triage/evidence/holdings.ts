import { counted } from '../../../shared/wording';
import { NONE } from '../../numbering';
import { type CohortName, cohortOf } from '../classes/cohorts';
import type { Source } from './source';

const HELD: CohortName[] = ['all', 'component', 'componentLately', 'reporter', 'tag', 'similar', 'similarLately'];
/** Bugs that someone chose to give them, open or not. */
const GIVEN: CohortName[] = ['product', 'componentLately', 'reporter', 'similarLately'];

const counters = [
  ...HELD.map((cohort) => ({ name: `holds.${cohort}`, cohort, action: 'holder' as const })),
  ...GIVEN.map((cohort) => ({ name: `given.${cohort}`, cohort, action: 'given' as const })),
].map((counter) => ({ ...counter, kind: 'holdings' as const, strength: 1, hasAmount: false, hasTotal: false }));

export const holdings: Source = {
  counters,
  count(query, tally, first) {
    if (query.facts.acts.holder.bugs.length === 0) return;
    for (let counter = 0; counter < counters.length; counter++) {
      const { bugs, weights } = cohortOf(query, counters[counter].cohort);
      const holders = query.log.latest(counters[counter].action, query.time);
      for (let n = 0; n < bugs.length; n++)
        if (holders[bugs[n]] !== NONE) tally.add(holders[bugs[n]], first + counter, weights[n]);
    }
  },
  reasons(query, person) {
    const { facts, log, report, time } = query;
    const holders = log.latest('holder', time);
    const heldIn = (cohort: CohortName): string[] =>
      cohortOf(query, cohort).bugs.flatMap((bug) => (holders[bug] === person ? facts.ids[bug] : []));
    const [similar, nearby] = [heldIn('closest'), heldIn('component')];
    if (similar.length > 0)
      return [
        { text: `Holds ${counted(similar.length, 'similar open bug')}`, bugs: similar, weight: 0.2 * similar.length },
      ];
    return [
      {
        text: `Holds ${counted(nearby.length, 'recent open bug')} in ${report.component}`,
        bugs: nearby,
        weight: Math.min(0.2, 0.03 * nearby.length),
      },
    ];
  },
};
