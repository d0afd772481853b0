import { tokenise } from '../../../ml/text/tokens';
import type { Surge } from '../../../shared/overview';
import { WEEK } from '../../../shared/time';
import { placeName } from '../../../shared/wording';
import { type Filing, type FoundSurge, findSurges, SURGE_WEEKS } from '../../history/surges';
import { type FiledBug, filedSince } from '../../store/oversight';
import { getSetting } from '../../store/settings';
import type { Project } from '../project';

const MOST_WORDS_NAMED = 3;

export type SurgeOf = Pick<Surge, 'kind' | 'name' | 'usual'> & { ids: string[] };

/** Words that surge in mostly the same reports are one surge, and so is a word within a surging component. */
function joined(words: FoundSurge[], components: FoundSurge[]): FoundSurge[][] {
  const isWithin = ({ ids }: FoundSurge, other: FoundSurge): boolean =>
    2 * ids.filter((id) => other.ids.includes(id)).length > ids.length;
  const groups: FoundSurge[][] = [];
  for (const word of words.filter((each) => !components.some((component) => isWithin(each, component)))) {
    const group = groups.find(([first]) => isWithin(word, first) || isWithin(first, word));
    if (group) group.push(word);
    else groups.push([word]);
  }
  return groups;
}

/** The surges in the week up to `asOf`. `bugs` may include older ones, and none that are later. */
export function surgesAmong(bugs: FiledBug[], asOf: number): SurgeOf[] {
  const recent = bugs.filter(({ createdAt }) => createdAt > asOf - SURGE_WEEKS * WEEK);
  const filings = (among: FiledBug[], topicsOf: (bug: FiledBug) => string[]): Filing[] =>
    among.map((bug) => ({
      id: bug.id,
      weeksAgo: Math.max(0, Math.floor((asOf - bug.createdAt) / WEEK)),
      reporter: bug.reporter ?? bug.id,
      topics: topicsOf(bug),
    }));
  const components = findSurges(
    filings(recent, (bug) => (bug.component ? [placeName(bug)] : [])),
    false,
  );
  // A surge's words are quoted, so they come only from bugs that anyone may read.
  const quotable = recent.filter(({ isRestricted }) => !isRestricted);
  const words = findSurges(
    filings(quotable, ({ summary }) => [...new Set(tokenise(summary).map(({ term }) => term))]),
    true,
  );
  function asWritten({ topic, ids }: FoundSurge): string {
    const summary = quotable.find(({ id }) => id === ids[0])?.summary ?? '';
    const token = tokenise(summary).find(({ term }) => term === topic);
    return `“${summary.slice(token?.start, token?.end)}”`;
  }
  return [
    ...components.map(({ topic, ids, usual }) => ({ kind: 'component' as const, name: topic, ids, usual })),
    ...joined(words, components).map((group) => ({
      kind: 'words' as const,
      name: group.slice(0, MOST_WORDS_NAMED).map(asWritten).join(', '),
      ids: group[0].ids,
      usual: group[0].usual,
    })),
  ];
}

export function surgesIn(project: Project): SurgeOf[] {
  const { db } = project;
  const [asOf, products] = [getSetting(db, 'lastActivity'), getSetting(db, 'preferences').products ?? []];
  return project.cached('surges', JSON.stringify([getSetting(db, 'mirrorRevision'), products]), () =>
    asOf === null ? [] : surgesAmong(filedSince(db, asOf - SURGE_WEEKS * WEEK, products), asOf),
  );
}
