// k nearest neighbours: the earlier bugs most like the report vote for those who worked on them.
import { addTo, range } from '../../../shared/collections';
import { NONE } from '../../numbering';
import { Best } from '../../search';
import { daysBetween, decayTable } from '../decay';
import type { Action } from '../past/facts';
import type { Tally } from '../people/tally';
import { once, type Query, wordMatchesOf } from '../query';
import type { Source, WeightedReason } from './source';

/** Each keeps the `size` best by cosine times decay. Fixed bugs age from their fix, and the rest from their filing. */
export const NEIGHBOURHOODS: { actions: Action[]; size: number; halfLife: number }[] = [
  { actions: ['fix'], size: 20, halfLife: 480 },
  { actions: ['fix'], size: 8, halfLife: 60 },
  { actions: ['fix'], size: 30, halfLife: 10_000 },
  { actions: ['comment', 'report', 'hold', 'unassignedFix'], size: 30, halfLife: 1400 },
  { actions: ['comment', 'report'], size: 10, halfLife: 40 },
  { actions: ['report'], size: 15, halfLife: 30 },
];
/** A similar bug in another component counts for this much. */
export const OTHER_COMPONENT = 0.75;
const SHOWN = 10;
/** A reason cites no bug that is fainter than this, by its cosine and its age. */
const WEAKEST_SHOWN = 0.04;
const DECAYS = NEIGHBOURHOODS.map(({ halfLife }) => decayTable(halfLife));

export const voteOf = (similarity: number): number => 9 * similarity * similarity;

/** One list for each neighbourhood. */
export const neighboursOf = once((query: Query): Best[] => {
  const { log, facts, groups } = query;
  const { cosines, bugs } = wordMatchesOf(query);
  const components = facts.groups.component.ofBug;
  const lists = NEIGHBOURHOODS.map(({ size }) => new Best(size));
  for (const action of ['fix', 'comment', 'report'] as const) {
    const [times, until] = [action === 'fix' ? log.fixedAt : facts.filedAt, query.timeOf(action)];
    const alike = range(lists.length).filter((list) => NEIGHBOURHOODS[list].actions[0] === action);
    for (let n = 0; n < bugs.length; n++) {
      const bug = bugs[n];
      if (times[bug] >= until) continue;
      const cosine = cosines[bug] * (components[bug] === groups.component ? 1 : OTHER_COMPONENT);
      const age = daysBetween(times[bug], until);
      for (let k = 0; k < alike.length; k++) {
        const score = cosine * DECAYS[alike[k]][age];
        if (score > lists[alike[k]].floor) lists[alike[k]].offer(bug, score);
      }
    }
  }
  return lists;
});

const doersOf = (query: Query, action: Action, bug: number): Int32Array =>
  query.log.eventsBy('bug', action).valuesOf(bug, query.timeOf(action));

/** Counts each bug's vote for those who did that to it. */
export function castVotes(query: Query, { items, scores }: Best, action: Action, tally: Tally, counter: number): void {
  const events = query.log.eventsBy('bug', action);
  const time = query.timeOf(action);
  for (let n = 0; n < items.length; n++)
    for (let event = events.startOf(items[n]), end = events.endOf(items[n], time); event < end; event++)
      tally.add(events.values[event], counter, voteOf(scores[n]));
}

const counters = NEIGHBOURHOODS.flatMap(({ actions, halfLife }, list) =>
  actions.map((action) => {
    const name = `similar.${action}.${halfLife}`;
    const strength = action === 'report' ? 0.3 : 1;
    return { name, kind: 'similar' as const, strength, hasAmount: true, hasTotal: list === 0, list, action };
  }),
);

export const similarBugs: Source = {
  counters,
  count(query, tally, first) {
    const neighbours = neighboursOf(query);
    counters.forEach(({ list, action }, counter) => {
      castVotes(query, neighbours[list], action, tally, first + counter);
    });
  },
  reasons(query, person) {
    const { ids, fixers } = query.facts;
    const [fixes, , , discussed] = neighboursOf(query).map(({ items, scores }) =>
      items.filter((_, n) => scores[n] >= WEAKEST_SHOWN),
    );
    const tell = (verb: string, action: Action, among: number[], which: string, strength: number): WeightedReason => {
      const own = among.filter((bug) => doersOf(query, action, bug).includes(person));
      const text =
        among.length === 1
          ? `${verb} the most similar ${which}`
          : `${verb} ${own.length} of the ${among.length} most similar ${which}s`;
      return { text, bugs: own.map((bug) => ids[bug]), weight: (strength * own.length) / (among.length + 1) };
    };
    return [
      tell('Fixed', 'fix', fixes.filter((bug) => fixers[bug] !== NONE).slice(0, SHOWN), 'fixed bug', 1.5),
      tell('Commented on', 'comment', discussed.slice(0, SHOWN), 'bug', 0.4),
    ];
  },
  heat(query, { favouredBy, partOf }, heatmap) {
    const people = favouredBy('similar');
    const pull = new Map<number, number>();
    neighboursOf(query).forEach(({ items, scores }, list) => {
      items.forEach((bug, n) => {
        const doers = NEIGHBOURHOODS[list].actions.flatMap((action) => [...doersOf(query, action, bug)]);
        if (!doers.some((person) => people.includes(person))) return;
        const { terms, weights } = query.past.indexes.words.vectorAt(bug);
        for (const [t, term] of terms.entries()) addTo(pull, term, (weights[t] * voteOf(scores[n])) / scores[n]);
      });
    });
    const heat = heatmap.ofTerms((term) => pull.get(term) ?? 0);
    return heatmap.scaled(heat, partOf('similar'));
  },
};
