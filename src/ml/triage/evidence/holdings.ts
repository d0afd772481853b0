import { counted } from '../../../shared/wording';
import { startsOf } from '../../arithmetic';
import { NOBODY } from '../activity-log';
import { type CohortName, cohortOf } from '../classes/cohorts';
import { once, type Past } from '../query';
import type { Source } from './source';

const HELD: CohortName[] = ['all', 'component', 'componentLately', 'reporter', 'tag', 'similar', 'similarLately'];
/** Bugs that someone chose to give them, open or not. A default assignee holds many that nobody did. */
const GIVEN: CohortName[] = ['product', 'componentLately', 'reporter', 'similarLately'];

/** Every change of holder, bug after bug, in flat arrays: a query reads a thousand bugs' worth. */
const indexOf = once(({ corpus: { bugs }, log }: Past) => {
  const changes = bugs.flatMap(({ holders, arrivedOwned, filedAt }) =>
    holders.map(({ login, at }) => ({ at, person: log.personOf(login), isChosen: arrivedOwned || at > filedAt })),
  );
  return {
    starts: startsOf(bugs.map(({ holders }) => holders.length)),
    times: Float64Array.from(changes, ({ at }) => at),
    people: Int32Array.from(changes, ({ person }) => person),
    isChosen: Uint8Array.from(changes, ({ isChosen }) => Number(isChosen)),
    closedAt: Float64Array.from(bugs, ({ closedAt }) => closedAt ?? Number.POSITIVE_INFINITY),
  };
});

function holderOf(index: ReturnType<typeof indexOf>, bug: number, time: number, isGiven: boolean): number {
  if (!isGiven && index.closedAt[bug] < time) return NOBODY;
  for (let n = index.starts[bug + 1] - 1; n >= index.starts[bug]; n--)
    if (index.times[n] < time) return isGiven && !index.isChosen[n] ? NOBODY : index.people[n];
  return NOBODY;
}

const counters = [
  ...HELD.map((cohort) => ({ name: `holds.${cohort}`, cohort, isGiven: false })),
  ...GIVEN.map((cohort) => ({ name: `given.${cohort}`, cohort, isGiven: true })),
].map((counter) => ({ ...counter, kind: 'holdings' as const, strength: 1, hasAmount: false, hasTotal: false }));

export const holdings: Source = {
  counters,
  count(query, tally, first) {
    const index = indexOf(query.past);
    if (index.times.length === 0) return;
    counters.forEach(({ cohort, isGiven }, counter) => {
      const { bugs, weights } = cohortOf(query, cohort);
      for (let n = 0; n < bugs.length; n++) {
        const holder = holderOf(index, bugs[n], query.time, isGiven);
        if (holder !== NOBODY) tally.add(holder, first + counter, weights[n]);
      }
    });
  },
  reasons(query, person) {
    const { past, log, report, time } = query;
    const heldIn = (cohort: CohortName): string[] =>
      cohortOf(query, cohort).bugs.flatMap((bug) =>
        holderOf(indexOf(past), bug, time, false) === person ? log.bugs[bug].id : [],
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
