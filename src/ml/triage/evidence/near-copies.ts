// The earlier bugs that a report may repeat, in the groups that they were known to form.
import { getOrCreate, groupBy, range } from '../../../shared/collections';
import type { PastBug } from '../../../shared/history';
import { Best, countBelow } from '../../search';
import { SHINGLES } from '../../text/shingles';
import { TextIndex } from '../../text/text-index';
import { daysBetween, decayTable } from '../decay';
import { once, type Past, type Query } from '../query';
import { citedBugs } from './references';
import { cosinesOf } from './similar-bugs';

export const VIEWS = ['words', ...Object.keys(SHINGLES)];
const RETRIEVED = { lately: 20, ever: 10 };
const RECENCY = decayTable(60);

export const SHINGLE_INDEXES = Object.values(SHINGLES).map((reader, n) =>
  once(({ corpus, stored }: Past) => new TextIndex(corpus.bugs, reader, stored?.shingles[n])),
);

/** Follows the links made before `time` to the bug's original. */
export function originalOf(
  bugs: PastBug[],
  positions: Map<string, number>,
  bug: number,
  time = Number.POSITIVE_INFINITY,
): number {
  const path = [bug];
  for (;;) {
    const { duplicateOf, closedAt } = bugs[path[path.length - 1]];
    const next = duplicateOf !== null && closedAt !== null && closedAt < time ? positions.get(duplicateOf) : undefined;
    if (next === undefined) return path[path.length - 1];
    if (path.includes(next)) return Math.min(...path.slice(path.indexOf(next)));
    path.push(next);
  }
}

/** For each bug, the members of the group that it is in at the end of the history, oldest first. */
export const finalGroupsOf = once(({ corpus: { bugs, positions } }: Past): number[][] => {
  const originals = range(bugs.length).map((bug) => originalOf(bugs, positions, bug));
  const groups = groupBy(bugs.keys(), (bug) => originals[bug]);
  return originals.map((original) => groups.get(original) as number[]);
});

export interface NearCopy {
  /** The group's original, or its closest member if the original came after the report. */
  original: number;
  closest: number;
  /** The group's bugs that were filed before the report. */
  members: number[];
  /** In each of `VIEWS`: the best cosine of a member. */
  cosines: number[];
  blend: number;
}

export const nearCopiesOf = once((query: Query): NearCopy[] => {
  const { past, report, known, itself, time, vector } = query;
  const { bugs, positions, index } = past.corpus;
  const filedAt = report.filedAt ?? time;
  const earlier = Math.min(
    known,
    itself >= 0 ? itself : countBelow(index.filedAt, report.filedAt ?? Number.POSITIVE_INFINITY),
  );
  const views = [
    { cosines: cosinesOf(query), scale: vector.knownShare },
    ...SHINGLE_INDEXES.map((indexOf) => {
      const view = indexOf(past);
      const shingles = view.vectorOf(report, earlier);
      return { cosines: view.search(shingles, earlier), scale: shingles.knownShare };
    }),
  ];
  const [words, summary, phrases, frames] = views.map(({ cosines }) => cosines);
  const [a, b, c, d] = views.map(({ scale }, n) => scale * [1, 0.7, 0.6, 0.15][n]);
  const blendOf = (bug: number): number => a * words[bug] + b * summary[bug] + c * phrases[bug] + d * frames[bug];
  const [lately, ever] = [new Best(RETRIEVED.lately), new Best(RETRIEVED.ever)];
  for (let bug = earlier - 1; bug >= 0; bug--) {
    const blend = blendOf(bug);
    if (blend > ever.floor) ever.offer(bug, blend);
    if (3 * blend > lately.floor)
      lately.offer(bug, blend * (1 + 2 * RECENCY[daysBetween(index.filedAt[bug], filedAt)]));
  }

  const groups = new Map<number, NearCopy>();
  for (const bug of [...lately.items, ...ever.items, ...citedBugs(query).filter((cited) => cited < earlier)]) {
    const original = originalOf(bugs, positions, bug, time);
    // A bug is no duplicate of its own duplicates.
    if (original === itself) continue;
    getOrCreate(groups, original, () => {
      const members = finalGroupsOf(past)[bug].filter(
        (mate) => mate < earlier && originalOf(bugs, positions, mate, time) === original,
      );
      const closest = members.reduce((best, mate) => (blendOf(mate) > blendOf(best) ? mate : best));
      const cosines = views.map((view) => view.scale * Math.max(...members.map((mate) => view.cosines[mate])));
      return { original: original < earlier ? original : closest, closest, members, cosines, blend: blendOf(closest) };
    });
  }
  return [...groups.values()];
});
