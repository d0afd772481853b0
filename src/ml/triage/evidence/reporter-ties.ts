// The reporter's own work: whose bugs they discussed, and whose reports they fixed.
import { addTo } from '../../../shared/collections';
import { daysBetween, decayTable } from '../decay';
import type { Action } from '../past/facts';
import type { Query } from '../query';
import type { Source } from './source';

const MOST_EVENTS = 100;
const DECAY = decayTable(90);

function tiesOf(
  { log, reporter, time }: Query,
  action: Action,
  otherParty: (bug: number) => number,
): Map<number, number> {
  const ties = new Map<number, number>();
  const events = log.eventsBy('person', action);
  const end = events.endOf(reporter, time);
  for (let n = Math.max(events.startOf(reporter), end - MOST_EVENTS); n < end; n++)
    addTo(ties, otherParty(events.bugs[n]), DECAY[daysBetween(events.times[n], time)]);
  return ties;
}

export const reporterTies: Source = {
  features: [
    {
      names: ['discussed', 'helped'],
      kind: 'reporter',
      of(query) {
        const { fixers, reporters, closedAt } = query.facts;
        const ties = [
          tiesOf(query, 'comment', (bug) => (closedAt[bug] < query.time && fixers[bug] >= 0 ? fixers : reporters)[bug]),
          tiesOf(query, 'handover', (bug) => reporters[bug]),
        ];
        return (person) => ties.map((tie) => Math.log(1 + (tie.get(person) ?? 0)));
      },
    },
  ],
};
