// k nearest neighbours: the earlier bugs most like the report vote for those who worked on them.
import { addTo, range } from '../../../shared/collections';
import { Best, countBelow } from '../../search';
import type { Action, Stream } from '../activity-log';
import { daysBetween, decayTable } from '../decay';
import { once, type Past, type Query } from '../query';
import type { Source, WeightedReason } from './source';

/** Each keeps the `size` best by cosine times decay. Fixed bugs age from their fix, and the rest from their filing. */
export const NEIGHBOURHOODS: { actions: Action[]; size: number; halfLife: number }[] = [
  { actions: ['fix'], size: 20, halfLife: 480 },
  { actions: ['fix'], size: 8, halfLife: 60 },
  { actions: ['fix'], size: 30, halfLife: 10_000 },
  { actions: ['comment', 'report', 'hold'], size: 30, halfLife: 1400 },
  { actions: ['comment', 'report'], size: 10, halfLife: 40 },
];
/** A similar bug in another component counts for this much. */
export const OTHER_COMPONENT = 0.75;
const [SHOWN, WEAKEST_SHOWN] = [10, 0.04];
/** The lowest cosine that could still get in is worked out once for this many bugs. */
const BLOCK = 128;
const shortlist = new Int32Array(BLOCK);

type List = { best: Best; decay: Float32Array };

export const voteOf = (similarity: number): number => 9 * similarity * similarity;

const indexOf = once(({ corpus: { bugs } }: Past) => {
  const componentIds = new Map(bugs.map(({ component }, n) => [component, n]));
  return {
    componentIds,
    components: Int32Array.from(bugs, ({ component }) => componentIds.get(component) ?? 0),
    filings: { bugs: range(bugs.length), times: bugs.map(({ filedAt }) => filedAt) },
  };
});

/** The report's cosine with each known bug, and zero with itself. */
export const cosinesOf = once(({ past, vector, known, itself }: Query) => {
  const cosines = past.corpus.index.search(vector, known);
  if (itself >= 0 && itself < known) cosines[itself] = 0;
  return cosines;
});

/** Fills `shortlist`, newest first. The filter is branch-free, because its test is unpredictable. */
function listAbove(floor: number, cosines: Float32Array, bugs: number[], start: number, end: number): number {
  let count = 0;
  for (let n = end - 1; n >= start; n--) {
    shortlist[count] = n;
    count += +(cosines[bugs[n]] > floor);
  }
  return count;
}

/** Scans newest first: those soon raise each list's floor above most older bugs, which are then skipped. */
function fill(query: Query, lists: List[], { bugs, times }: Omit<Stream, 'people'>): void {
  const { time, past, report } = query;
  const { components, componentIds } = indexOf(past);
  const component = componentIds.get(report.component) ?? -1;
  const cosines = cosinesOf(query);
  for (let end = countBelow(times, time); end > 0; end -= BLOCK) {
    const youngest = daysBetween(times[end - 1], time);
    let floor = Number.POSITIVE_INFINITY;
    for (const { best, decay } of lists) floor = Math.min(floor, best.floor / decay[youngest] || 0);
    const count = listAbove(floor, cosines, bugs, Math.max(0, end - BLOCK), end);
    for (let place = 0; place < count; place++) {
      const n = shortlist[place];
      const bug = bugs[n];
      const cosine = Math.fround(cosines[bug] * (components[bug] === component ? 1 : OTHER_COMPONENT));
      const age = daysBetween(times[n], time);
      for (const { best, decay } of lists) best.offer(bug, cosine * decay[age]);
    }
  }
}

/** One list for each neighbourhood. */
export const neighboursOf = once((query: Query): Best[] => {
  const lists = NEIGHBOURHOODS.map(({ size, halfLife }) => ({ best: new Best(size), decay: decayTable(halfLife) }));
  const ofFixes = lists.filter((_, n) => NEIGHBOURHOODS[n].actions[0] === 'fix');
  fill(query, ofFixes, query.log.streamsIn('all', query.report)('fix'));
  const ofFilings = lists.filter((list) => !ofFixes.includes(list));
  fill(query, ofFilings, indexOf(query.past).filings);
  return lists.map(({ best }) => best);
});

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
      const { items, scores } = neighbours[list];
      for (let n = 0; n < items.length; n++) {
        for (const { person, at } of query.log.eventsOf(items[n], action))
          if (at < query.time) tally.add(person, first + counter, voteOf(scores[n]));
      }
    });
  },
  reasons(query, person) {
    const { log, time } = query;
    const [fixes, , , discussed] = neighboursOf(query).map(({ items, scores }) =>
      items.filter((_, n) => scores[n] >= WEAKEST_SHOWN),
    );
    const tell = (verb: string, action: Action, among: number[], which: string, strength: number): WeightedReason => {
      const own = among.filter((bug) =>
        log.eventsOf(bug, action).some((event) => event.person === person && event.at < time),
      );
      const text =
        among.length === 1
          ? `${verb} the most similar ${which}`
          : `${verb} ${own.length} of the ${among.length} most similar ${which}s`;
      return { text, bugs: own.map((bug) => log.bugs[bug].id), weight: (strength * own.length) / (among.length + 1) };
    };
    return [
      tell('Fixed', 'fix', fixes.filter((bug) => log.bugs[bug].fixer).slice(0, SHOWN), 'fixed bug', 1.5),
      tell('Commented on', 'comment', discussed.slice(0, SHOWN), 'bug', 0.4),
    ];
  },
  heat(query, { favouredBy, partOf }, heatmap) {
    const people = favouredBy('similar');
    const pull = new Map<number, number>();
    neighboursOf(query).forEach(({ items, scores }, list) => {
      items.forEach((bug, n) => {
        const events = NEIGHBOURHOODS[list].actions.flatMap((action) => query.log.eventsOf(bug, action));
        if (!events.some(({ person }) => people.includes(person))) return;
        const { terms, weights } = query.past.corpus.index.vectorAt(bug);
        for (const [t, term] of terms.entries()) addTo(pull, term, (weights[t] * voteOf(scores[n])) / scores[n]);
      });
    });
    const heat = heatmap.ofTerms((term) => pull.get(term) ?? 0);
    return heatmap.scaled(heat, partOf('similar'));
  },
};
