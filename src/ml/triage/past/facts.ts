// All that Fusion reads of past bugs besides their text, by columns. A bug is its place in the order of filing.
import { groupBy, mapValues } from '../../../shared/collections';
import { hashOf } from '../../../shared/hash';
import type { PastBug } from '../../../shared/history';
import { Hashes, type HashesState, Names, NONE } from '../../numbering';
import { grown } from '../../search';
import { type Event, type Events, mergedEvents, NO_EVENTS } from './events';
import { LABELLINGS, type Labelling, type LabellingName } from './labellings';
import { SCOPES, type Scope } from './scopes';

interface Lookups {
  personOf(login: string | null): number;
  positionOf(id: string | null): number;
}

export const fingerprintOf = ({ summary, description }: PastBug): number =>
  Math.imul(hashOf(summary), 31) ^ hashOf(description);
export const hashOfNumbersIn = (text: string): number => hashOf(text.match(/\d+/g)?.join() ?? '');

const NUMBERS = {
  fingerprints: fingerprintOf,
  reporters: ({ reporter }, { personOf }) => personOf(reporter),
  fixers: ({ fixer }, { personOf }) => personOf(fixer),
  originals: ({ duplicateOf, closedAt }, { positionOf }) => (closedAt === null ? NONE : positionOf(duplicateOf)),
  wasFixed: ({ outcome }) => Number(outcome === 'fixed'),
  lengths: ({ description }) => description.length,
  summaryNumbers: ({ summary }) => hashOfNumbersIn(summary),
} satisfies Record<string, (bug: PastBug, lookups: Lookups) => number>;

const TIMES = {
  filedAt: ({ filedAt }) => filedAt,
  closedAt: ({ closedAt }) => closedAt ?? Number.POSITIVE_INFINITY,
} satisfies Record<string, (bug: PastBug) => number>;

type Act = { login: string | null; at: number };

const fixesOf = ({ fixer, coFixers, closedAt }: PastBug): Act[] =>
  fixer && closedAt !== null ? [fixer, ...coFixers].map((login) => ({ login, at: closedAt })) : [];
const assignedFixesOf = (bug: PastBug): Act[] => (bug.isFixedUnassigned ? [] : fixesOf(bug));
const filingOf = ({ reporter, filedAt }: PastBug): Act[] => (reporter ? [{ login: reporter, at: filedAt }] : []);
const firstCommentsOn = ({ comments, reporter }: PastBug): Act[] =>
  Array.from(
    groupBy(comments, ({ author }) => author),
    ([login, [{ at }]]) => ({ login, at }),
  ).filter(({ login }) => login !== reporter);

/** Who did what, and when. */
const ACTS = {
  fix: assignedFixesOf,
  unassignedFix: (bug) => (bug.isFixedUnassigned ? fixesOf(bug) : []),
  /** A fix of someone else's report. */
  handover: (bug) => assignedFixesOf(bug).filter(({ login }) => login !== bug.reporter),
  /** A person's first on someone else's report. */
  comment: firstCommentsOn,
  report: filingOf,
  /** Having the bug when it closed unfixed. */
  hold: ({ closedUnder, closedAt, filedAt }) => (closedUnder ? [{ login: closedUnder, at: closedAt ?? filedAt }] : []),
  /** Filing it, or being among the first to answer. */
  interest: (bug) => [...filingOf(bug), ...firstCommentsOn(bug).slice(0, 3)],
  /** Each change of holder while it is open. Closing leaves it with nobody. */
  holder: ({ holders, closedAt }) =>
    closedAt === null || holders.length === 0
      ? holders
      : [...holders.filter(({ at }) => at < closedAt), { login: null, at: closedAt }],
  /** Each change of holder that someone chose. A default assignee holds many bugs that nobody gave them. */
  given: ({ holders, arrivedOwned, filedAt }) => holders.filter(({ at }) => arrivedOwned || at > filedAt),
} satisfies Record<string, (bug: PastBug) => Act[]>;

export type Action = keyof typeof ACTS;

export interface Classes {
  names: string[];
  /** Each set of classes that some bug has had, as their numbers with commas between. */
  sets: string[];
  /** A bug's set, from that time on. */
  states: Events;
  /** One for each class that a classifier should learn: its number plus one, or zero for having none. */
  examples: Events;
}

export type Facts = Record<keyof typeof NUMBERS, Int32Array> &
  Record<keyof typeof TIMES, Float64Array> & {
    ids: string[];
    logins: string[];
    groups: Record<Scope, { keys: HashesState; ofBug: Int32Array }>;
    acts: Record<Action, Events>;
    classes: Record<LabellingName, Classes>;
  };

type Placed = [position: number, bug: PastBug][];

function classesWith(earlier: Classes | undefined, labelling: Labelling, bugs: Placed, isDropped: Uint8Array): Classes {
  const [names, sets] = [new Names(earlier?.names), new Names(earlier?.sets)];
  const [states, examples]: Event[][] = [[], []];
  for (const [position, bug] of bugs) {
    labelling.statesOf(bug).forEach(({ at, classes }, n, all) => {
      const numbers = classes.map((name) => names.add(name));
      states.push([position, sets.add(numbers.join()), at]);
      const settledAt = Math.max(at, bug.filedAt + labelling.settlesIn);
      if (n + 1 < all.length && all[n + 1].at <= settledAt) return;
      for (const number of numbers.length > 0 ? numbers : [NONE]) examples.push([position, number + 1, settledAt]);
    });
  }
  return {
    names: names.list,
    sets: sets.list,
    states: mergedEvents(earlier?.states ?? NO_EVENTS, states, isDropped),
    examples: mergedEvents(earlier?.examples ?? NO_EVENTS, examples, isDropped),
  };
}

/** The earlier facts, with these bugs as they now are. New ones go at the end, and are added to `ids`. */
export async function factsWith(
  earlier: Facts | undefined,
  ids: Names,
  changed: PastBug[],
  pause: () => Promise<void>,
): Promise<Facts> {
  const logins = new Names(earlier?.logins);
  const bugs: Placed = changed.map((bug) => [ids.add(bug.id), bug]);
  const size = ids.list.length;
  const lookups: Lookups = {
    personOf: (login) => (login ? logins.add(login) : NONE),
    positionOf: (id) => (id ? ids.find(id) : NONE),
  };
  const isDropped = new Uint8Array(size);
  for (const [position] of bugs) isDropped[position] = 1;

  function column<Values extends Int32Array | Float64Array>(old: Values, valueFor: (bug: PastBug) => number): Values {
    const values = grown(old, size);
    for (const [position, bug] of bugs) values[position] = valueFor(bug);
    return values;
  }
  async function each<Name extends string, Item, Result>(
    items: Record<Name, Item>,
    resultOf: (item: Item, name: Name) => Result,
  ): Promise<Record<Name, Result>> {
    const results = {} as Record<Name, Result>;
    for (const name in items) {
      results[name] = resultOf(items[name], name);
      await pause();
    }
    return results;
  }

  const none = new Int32Array(0);
  return {
    ...(await each(NUMBERS, (valueFor, name) => column(earlier?.[name] ?? none, (bug) => valueFor(bug, lookups)))),
    ...mapValues(TIMES, (valueFor, name) => column(earlier?.[name] ?? new Float64Array(0), valueFor)),
    groups: await each(SCOPES, (keyOf, scope) => {
      const keys = new Hashes(earlier?.groups[scope].keys);
      const ofBug = column(earlier?.groups[scope].ofBug ?? none, (bug) => {
        const key = keyOf(bug, lookups.personOf(bug.reporter));
        return key === null ? NONE : keys.add(key);
      });
      return { keys: keys.state, ofBug };
    }),
    acts: await each(ACTS, (actsOn, action) => {
      const events: Event[] = [];
      for (const [position, bug] of bugs)
        for (const { login, at } of actsOn(bug)) events.push([position, lookups.personOf(login), at]);
      return mergedEvents(earlier?.acts[action] ?? NO_EVENTS, events, isDropped);
    }),
    classes: await each(LABELLINGS, (labelling, name) =>
      classesWith(earlier?.classes[name], labelling, bugs, isDropped),
    ),
    ids: ids.list,
    logins: logins.list,
  };
}
