import { range } from '../../../shared/collections';
import type { PastBug } from '../../../shared/history';
import { DAY, HOUR } from '../../../shared/time';
import { countBelow } from '../../search';
import { type Edge, normalisedAdjacency } from '../graph/adjacency';
import type { Sparse } from '../tensor/types';

export const SCALES = [HOUR, DAY, 7 * DAY];
/** Snapshots at each scale. */
export const STEPS = 4;

/** The graphs of several spans of time, as one graph with a node for each [scale, step, person]. */
export interface Snapshots {
  adjacency: Sparse;
  /** For each node, the logarithm of one more than its deeds. */
  activity: Float32Array;
}

/** Gives the snapshots that end at a time. A deed on a bug joins its doer to those who were there before. */
export function collaborationOf(bugs: PastBug[], people: string[]): (time: number) => Snapshots {
  const places = new Map(people.map((login, n) => [login, n]));
  const deeds = bugs
    .flatMap(({ reporter, filedAt, comments, fixer, closedAt }) => {
      const present = new Set<number>();
      const fix = fixer !== null && closedAt !== null ? [{ author: fixer, at: closedAt }] : [];
      const acts = [{ author: reporter, at: filedAt }, ...comments, ...fix].sort((a, b) => a.at - b.at);
      return acts.flatMap(({ author, at }) => {
        const person = places.get(author);
        if (person === undefined) return [];
        const partners = [...present].filter((other) => other !== person);
        present.add(person);
        return { at, person, partners };
      });
    })
    .sort((a, b) => a.at - b.at);
  const times = deeds.map(({ at }) => at);

  return (time) => {
    const counts = new Float32Array(SCALES.length * STEPS * people.length);
    const edges = range(counts.length).map((node): Edge => [node, node]);
    SCALES.forEach((span, scale) => {
      for (const { at, person, partners } of deeds.slice(
        countBelow(times, time - STEPS * span),
        countBelow(times, time),
      )) {
        const first = (scale * STEPS + STEPS + Math.floor((at - time) / span)) * people.length;
        counts[first + person]++;
        for (const partner of partners) edges.push([first + person, first + partner]);
      }
    });
    return { adjacency: normalisedAdjacency(counts.length, edges), activity: counts.map(Math.log1p) };
  };
}
