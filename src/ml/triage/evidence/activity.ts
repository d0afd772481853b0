// How busy a person has been, whatever the report.
import { getOrCreate } from '../../../shared/collections';
import { DAY } from '../../../shared/time';
import { countBelow } from '../../search';
import type { Action } from '../activity-log';
import { once, type Past, type Query } from '../query';
import type { Source } from './source';

const LONGEST_IDLE_DAYS = 1500;

/** A name, and a count of days or events. */
type Measure = [string, (query: Query, person: number) => number];

const idleness = (action: Action): Measure => [
  `idle.${action}`,
  ({ log, time }, person) => Math.min(LONGEST_IDLE_DAYS, log.idleFor(person, action, time) / DAY),
];

const countWithin = (action: Action, days: number): Measure => [
  `count.${action}.${days}`,
  ({ log, time }, person) => {
    const { times } = log.timeline(person, action);
    return countBelow(times, time) - countBelow(times, time - days * DAY);
  },
];

const MEASURES: Measure[] = [
  ...(['fix', 'handover', 'comment', 'report'] as const).flatMap((action) => [
    idleness(action),
    countWithin(action, 30),
    countWithin(action, 365),
  ]),
  countWithin('hold', 180),
  ['tenure', ({ log, time }, person) => Math.max(0, time - (log.timeline(person, 'fix').times[0] ?? time)) / DAY],
];

/** A whole queue is asked about at one moment, so each person's values are kept until it changes. */
const momentOf = once((_: Past) => ({ time: 0, edits: 0, values: new Map<number, number[]>() }));

const valuesOf = once((query: Query) => {
  const moment = momentOf(query.past);
  const { time, log } = query;
  if (moment.time !== time || moment.edits !== log.edits) moment.values.clear();
  Object.assign(moment, { time, edits: log.edits });
  return (person: number): number[] =>
    getOrCreate(moment.values, person, () => MEASURES.map(([, measure]) => Math.log(1 + measure(query, person))));
});

export const activity: Source = {
  features: MEASURES.map(([name], n) => ({
    name,
    kind: 'activity',
    of(query) {
      const values = valuesOf(query);
      return (person) => values(person)[n];
    },
  })),
};
