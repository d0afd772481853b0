// The earlier bugs that a report may repeat, in the groups that they were known to form.
import { getOrCreate } from '../../../shared/collections';
import { NONE } from '../../numbering';
import { Best, countBelow } from '../../search';
import { SHINGLES } from '../../text/shingles';
import { daysBetween, decayTable } from '../decay';
import type { Facts } from '../past/facts';
import { once, type Past, type Query, SHINGLE_MATCHES, wordMatchesOf } from '../query';
import { citedBugs } from './references';

export const VIEWS = ['words', ...Object.keys(SHINGLES)];
const VIEW_WEIGHTS = [1, 0.7, 0.6, 0.15];
const RETRIEVED = { lately: 20, ever: 10 };
const RECENCY = decayTable(60);

/** Follows the links made before `time` to the bug's original. */
export function originalOf(
  { originals, closedAt }: Pick<Facts, 'originals' | 'closedAt'>,
  bug: number,
  time = Number.POSITIVE_INFINITY,
): number {
  const path: number[] = [];
  let last = bug;
  for (; originals[last] !== NONE && closedAt[last] < time; last = originals[last]) {
    if (path.includes(last)) return Math.min(...path.slice(path.indexOf(last)));
    path.push(last);
  }
  return last;
}

const groupsOf = once(({ facts }: Past) => {
  const groups = new Map<number, number[]>();
  for (let bug = 0; bug < facts.originals.length; bug++) {
    const original = facts.originals[bug] === NONE ? bug : originalOf(facts, bug);
    if (original !== bug) getOrCreate(groups, original, () => [original]).push(bug);
  }
  for (const group of groups.values()) group.sort((a, b) => a - b);
  return groups;
});

/** The members of the group that the bug is in at the end of the history, oldest first. */
export function finalGroupOf(past: Past, bug: number): number[] {
  return groupsOf(past).get(originalOf(past.facts, bug)) ?? [bug];
}

/** For each bug, the last report that it was weighed for. */
const marksOf = once(({ facts }: Past) => ({ turn: 0, marks: new Int32Array(facts.ids.length) }));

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
  const { past, facts, report, known, itself, time, vector } = query;
  const filedAt = report.filedAt ?? time;
  const earlier =
    itself === NONE ? Math.min(known, countBelow(facts.filedAt, report.filedAt ?? Number.POSITIVE_INFINITY)) : itself;
  const views = [
    { ...wordMatchesOf(query), scale: vector.knownShare },
    ...SHINGLE_MATCHES.map((matchesOf) => matchesOf(query)),
  ];
  const [words, summary, phrases, frames] = views.map(({ cosines }) => cosines);
  const [a, b, c, d] = views.map(({ scale }, n) => scale * VIEW_WEIGHTS[n]);
  const blendOf = (bug: number): number => a * words[bug] + b * summary[bug] + c * phrases[bug] + d * frames[bug];
  const [lately, ever] = [new Best(RETRIEVED.lately), new Best(RETRIEVED.ever)];
  const { marks } = marksOf(past);
  const turn = ++marksOf(past).turn;
  for (const { bugs } of views) {
    for (let n = 0; n < bugs.length; n++) {
      const bug = bugs[n];
      if (bug >= earlier || marks[bug] === turn) continue;
      marks[bug] = turn;
      const blend = blendOf(bug);
      if (blend > ever.floor) ever.offer(bug, blend);
      if (3 * blend > lately.floor)
        lately.offer(bug, blend * (1 + 2 * RECENCY[daysBetween(facts.filedAt[bug], filedAt)]));
    }
  }

  const groups = new Map<number, NearCopy>();
  for (const bug of [...lately.items, ...ever.items, ...citedBugs(query).filter((cited) => cited < earlier)]) {
    const original = originalOf(facts, bug, time);
    // A bug is no duplicate of its own duplicates.
    if (original === itself) continue;
    getOrCreate(groups, original, () => {
      const members = finalGroupOf(past, bug).filter(
        (mate) => mate < earlier && originalOf(facts, mate, time) === original,
      );
      const closest = members.reduce((best, mate) => (blendOf(mate) > blendOf(best) ? mate : best));
      const cosines = views.map((view) => view.scale * Math.max(...members.map((mate) => view.cosines[mate])));
      return { original: original < earlier ? original : closest, closest, members, cosines, blend: blendOf(closest) };
    });
  }
  // Open bugs of the very same text are one candidate, the oldest. Each would otherwise take a share of its chance.
  const isSameOpenText = (a: number, b: number): boolean =>
    facts.fingerprints[a] === facts.fingerprints[b] &&
    facts.lengths[a] > 0 &&
    Math.min(facts.closedAt[a], facts.closedAt[b]) >= time;
  const found = [...groups.values()];
  return found.filter(
    ({ original }) => !found.some((other) => other.original < original && isSameOpenText(original, other.original)),
  );
});
