import { holderAt } from '../../../shared/history';
import { counted } from '../../../shared/wording';
import { type CohortName, cohortOf } from '../classes/cohorts';
import { once, type Past, type Query } from '../query';
import type { Source } from './source';

const HELD: CohortName[] = ['all', 'component', 'componentLately', 'reporter', 'tag', 'similar', 'similarLately'];
/** Bugs that someone chose to give them, open or not. A default assignee holds many that nobody did. */
const GIVEN: CohortName[] = ['product', 'componentLately', 'reporter', 'similarLately'];

const isAnyHeld = once(({ corpus }: Past) => corpus.bugs.some(({ holders }) => holders.length > 0));

function openHolder({ log, time }: Query, bug: number): string | null {
  const held = log.bugs[bug];
  return held.closedAt !== null && held.closedAt < time ? null : holderAt(held, time);
}

function chosenHolder({ log, time }: Query, bug: number): string | null {
  const held = log.bugs[bug];
  return held.arrivedOwned || held.holders.some(({ at }) => at > held.filedAt && at < time)
    ? holderAt(held, time)
    : null;
}

const counters = [
  ...HELD.map((cohort) => ({ name: `holds.${cohort}`, cohort, holderOf: openHolder })),
  ...GIVEN.map((cohort) => ({ name: `given.${cohort}`, cohort, holderOf: chosenHolder })),
].map((counter) => ({ ...counter, kind: 'holdings' as const, strength: 1, hasAmount: false, hasTotal: false }));

export const holdings: Source = {
  counters,
  count(query, tally, first) {
    if (!isAnyHeld(query.past)) return;
    counters.forEach(({ cohort, holderOf }, counter) => {
      const { bugs, weights } = cohortOf(query, cohort);
      for (let n = 0; n < bugs.length; n++) {
        const holder = holderOf(query, bugs[n]);
        if (holder) tally.add(query.log.personOf(holder), first + counter, weights[n]);
      }
    });
  },
  reasons(query, person) {
    const { log, report } = query;
    const heldIn = (cohort: CohortName): string[] =>
      cohortOf(query, cohort).bugs.flatMap((bug) =>
        openHolder(query, bug) === log.logins[person] ? log.bugs[bug].id : [],
      );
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
