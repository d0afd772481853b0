// How busy a person has been, whatever the report.
import { getOrCreate } from '../../../shared/collections';
import { DAY } from '../../../shared/time';
import type { Action } from '../past/facts';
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
  ({ log, time }, person) => log.countWithin(person, action, time, days * DAY),
];

function tenureOf({ log, time }: Query, person: number): number {
  const fixes = log.eventsBy('person', 'fix');
  const start = fixes.startOf(person);
  return fixes.endOf(person, time) > start ? (time - fixes.times[start]) / DAY : 0;
}

const MEASURES: Measure[] = [
  ...(['fix', 'handover', 'comment', 'report'] as const).flatMap((action) => [
    idleness(action),
    countWithin(action, 30),
    countWithin(action, 365),
  ]),
  ...(['fix', 'comment'] as const).flatMap((action) => [countWithin(action, 7), countWithin(action, 90)]),
  countWithin('hold', 180),
  ['tenure', tenureOf],
];

/** Many reports are asked about at one moment, so each person's values are kept until it changes. */
const momentOf = once((_: Past) => ({ time: 0, edits: 0, values: new Map<number, number[]>() }));

function measuresAt(query: Query): (person: number) => number[] {
  const moment = momentOf(query.past);
  const { time, log } = query;
  if (moment.time !== time || moment.edits !== log.edits) moment.values.clear();
  Object.assign(moment, { time, edits: log.edits });
  return (person) =>
    getOrCreate(moment.values, person, () => MEASURES.map(([, measure]) => Math.log(1 + measure(query, person))));
}

export const activity: Source = {
  features: [
    {
      names: MEASURES.map(([name]) => name),
      kind: 'activity',
      of: measuresAt,
    },
    {
      // New bugs may be all that has been imported since. Who filed them tells who is still at work.
      names: ['since.reports', 'since.idle'],
      kind: 'activity',
      of:
        ({ log, time, filingTime }) =>
        (person) => [
          Math.log(1 + log.countWithin(person, 'report', filingTime, filingTime - time)),
          Math.log(1 + Math.min(LONGEST_IDLE_DAYS, log.idleFor(person, 'report', filingTime) / DAY)),
        ],
    },
  ],
};
