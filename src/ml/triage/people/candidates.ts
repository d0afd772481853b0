import { DAY } from '../../../shared/time';
import { GONE_AFTER } from '../../active-people';
import { dot, startsOf } from '../../arithmetic';
import { Best } from '../../search';
import { sinceCommit } from '../evidence/commits';
import { SOURCES } from '../evidence/sources';
import { once, type Past, type Query } from '../query';
import { Tally } from './tally';

export const MOST_CANDIDATES = 40;
const SIGNS_OF_LIFE = ['comment', 'report'] as const;
export const COUNTERS = SOURCES.flatMap(({ counters = [] }) => counters);
const FIRST_COUNTERS = startsOf(SOURCES.map(({ counters = [] }) => counters.length));

const nonPeopleOf = once(({ indexes, log }: Past) => new Set(indexes.nonPeople.map((login) => log.personOf(login))));

/** Placeholders and bots fix nothing. */
export const isPerson = (past: Past, person: number): boolean => !nonPeopleOf(past).has(person);

const bufferOf = once((_: Past) => new Tally(COUNTERS.length));

export const tallyOf = once((query: Query): Tally => {
  const tally = bufferOf(query.past);
  tally.startFor(query.reporter);
  for (const [n, source] of SOURCES.entries()) source.count?.(query, tally, FIRST_COUNTERS[n]);

  return tally;
});

/** Candidate selection: everyone but the reporter is ranked roughly, by all counters alike, and the best are kept. */
export const candidatesOf = once((query: Query): number[] => {
  const { log, reporter, time } = query;
  const tally = tallyOf(query);
  const proposed = new Map<number, number>();
  for (const [person, strength] of SOURCES.flatMap((source) => source.propose?.(query) ?? [])) {
    if (strength >= 1) tally.rowOf(person);
    proposed.set(person, Math.max(proposed.get(person) ?? 0, strength));
  }
  const { people, amounts, totals } = tally;
  const worth = new Float32Array(totals.length);
  for (let n = 0; n < worth.length; n++) worth[n] = COUNTERS[n].strength / (totals[n] + 0.3);
  const best = new Best(MOST_CANDIDATES);
  for (let n = 0; n < people.length; n++) {
    const person = people[n];
    const score = (proposed.get(person) ?? 0) + dot(amounts, n * worth.length, worth, 0, worth.length);
    if (person === reporter || score <= best.floor || !isPerson(query.past, person)) continue;
    const sinceFix = Math.min(log.idleFor(person, 'fix', time), sinceCommit(query, person));
    if (
      sinceFix > GONE_AFTER &&
      SIGNS_OF_LIFE.every((action) => log.idleFor(person, action, query.timeOf(action)) > GONE_AFTER)
    )
      continue;
    best.offer(person, score * (sinceFix < 180 * DAY ? 1 : Number.isFinite(sinceFix) ? 0.35 : 0.15));
  }
  return best.items;
});
