import type { Kind } from '../evidence/source';
import { SOURCES } from '../evidence/sources';
import type { Query } from '../query';
import { COUNTERS, candidatesOf, tallyOf } from './candidates';

const SHARE_FLOOR = 0.04;
const WITH_AMOUNTS = COUNTERS.flatMap(({ hasAmount }, n) => (hasAmount ? n : []));
const WITH_TOTALS = COUNTERS.flatMap(({ hasTotal }, n) => (hasTotal ? n : []));
const OWN_FEATURES = SOURCES.flatMap(({ features = [] }) => features);

/** The columns of a row: log shares of the counters, some log amounts, the sources' own features, some log totals. */
export const FEATURES: { name: string; kind: Kind }[] = [
  ...COUNTERS,
  ...WITH_AMOUNTS.map((n) => ({ name: `${COUNTERS[n].name}.amount`, kind: COUNTERS[n].kind })),
  ...OWN_FEATURES.flatMap(({ names, kind }) => names.map((name) => ({ name, kind }))),
  ...WITH_TOTALS.map((n) => ({ name: `${COUNTERS[n].name}.total`, kind: 'context' as const })),
];

export function featureRows(query: Query, people: number[]): Float32Array {
  const [tally, candidates] = [tallyOf(query), candidatesOf(query)];
  const rows = new Float32Array(people.length * FEATURES.length);
  const features = OWN_FEATURES.map((feature) => feature.of(query, candidates));
  const logTotals = WITH_TOTALS.map((counter) => Math.log(1 + tally.totals[counter]));
  let cell = 0;
  for (const person of people) {
    const row = tally.rowOf(person);
    const { amounts, totals } = tally;
    for (let counter = 0; counter < totals.length; counter++, cell++) {
      const amount = amounts[row + counter];
      const total = totals[counter] + (person === query.reporter ? amount : 0);
      if (amount > 0) rows[cell] = Math.log(1 + amount / (total + 0.25) / SHARE_FLOOR);
    }
    for (let n = 0; n < WITH_AMOUNTS.length; n++, cell++)
      if (amounts[row + WITH_AMOUNTS[n]] > 0) rows[cell] = Math.log(1 + amounts[row + WITH_AMOUNTS[n]]);
    for (const valuesFor of features) {
      const values = valuesFor(person);
      for (let n = 0; n < values.length; n++) rows[cell++] = values[n];
    }
    for (const total of logTotals) rows[cell++] = total;
  }
  return rows;
}
