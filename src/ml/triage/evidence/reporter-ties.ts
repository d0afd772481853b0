// The reporter's own work: whose bugs they discussed, and whose reports they fixed.
import { addTo } from '../../../shared/collections';
import { countBelow } from '../../search';
import { type Action, NOBODY } from '../activity-log';
import { daysBetween, decayTable } from '../decay';
import type { Query } from '../query';
import type { Feature, Source } from './source';

const MOST_EVENTS = 100;
const DECAY = decayTable(90);

function tie(name: string, action: Action, otherParty: (query: Query, bug: number) => number): Feature {
  return {
    name,
    kind: 'reporter',
    of(query) {
      const { log, reporter, time } = query;
      if (reporter === NOBODY) return () => 0;
      const ties = new Map<number, number>();
      const { bugs, times } = log.timeline(reporter, action);
      const end = countBelow(times, time);
      for (let n = Math.max(0, end - MOST_EVENTS); n < end; n++)
        addTo(ties, otherParty(query, bugs[n]), DECAY[daysBetween(times[n], time)]);
      return (person) => Math.log(1 + (ties.get(person) ?? 0));
    },
  };
}

export const reporterTies: Source = {
  features: [
    tie('discussed', 'comment', ({ log, time }, bug) => (log.fixedAt[bug] < time ? log.fixers : log.reporters)[bug]),
    tie('helped', 'handover', ({ log }, bug) => log.reporters[bug]),
  ],
};
