import { getOrCreate } from '../../shared/collections';
import { type ComponentSource, componentIn, NO_COMPONENTS, TITLE_PREFIX } from '../../shared/meaning';
import { type BugFields, labelsOf } from '../../shared/records';
import { plainWords } from './term-words';

const FAMILY = /^[^:/]{1,24}?(?:\s*(?::+|\/)\s*| - )(?=\S)|^[\p{L}]{1,12}-(?=\S)/u;
const PLACE_FAMILY =
  /^(a|areas?|comp|components?|modules?|mod|pkg|packages?|scope|subsystem|topic|feature|domain|plugin|crate|lib|service|sig|team)$/;
const OTHER_FAMILY =
  /^(\w|kind|type|issue|bug|priority|prio|severity|impact|status|state|stage|lifecycle|triage|resolution|closed?|needs?|has|no|not|good|help|waiting|blocked|size|effort|exp|difficulty|os|platform|arch|browser|version|release|affects|found|backport|target|milestone)$/;
/** The share of bugs that must have one, for a family that is named like a place and for anything else. */
const LEAST_SHARE = { named: 0.05, other: 0.4 };
const FEWEST_BUGS = 3;

export interface SourceChoice {
  source: ComponentSource;
  bugs: number;
  isLikely: boolean;
}

/** Each family of labels, and the titles' prefix, that could give these bugs a component; the likeliest first. */
export function componentSources(bugs: Pick<BugFields, 'summary' | 'labels'>[]): SourceChoice[] {
  const found = new Map<ComponentSource, string[]>();
  for (const bug of bugs) {
    const families = labelsOf(bug).flatMap((label) => FAMILY.exec(label)?.[0] ?? []);
    for (const source of new Set([TITLE_PREFIX, ...families])) {
      const component = componentIn(source, bug);
      if (component) getOrCreate(found, source, () => []).push(component);
    }
  }
  return Array.from(found, ([source, components]) => {
    const [name, count, distinct] = [plainWords(source), components.length, new Set(components).size];
    const isNamed = PLACE_FAMILY.test(name);
    const looksLikeOne = !OTHER_FAMILY.test(name) && count >= FEWEST_BUGS && distinct > 1 && distinct < count;
    const isLikely = isNamed
      ? count >= LEAST_SHARE.named * bugs.length
      : looksLikeOne && count >= LEAST_SHARE.other * bugs.length;
    return { source, bugs: count, isLikely, score: Number(isLikely) * count * (isNamed ? 2 : 1) };
  })
    .sort((a, b) => b.score - a.score || b.bugs - a.bugs)
    .map(({ score: _, ...choice }) => choice);
}

/** The last guess stands while it is likely, because a new one changes every bug's component. */
export function guessComponentSource(choices: SourceChoice[], last: ComponentSource): ComponentSource {
  const likely = choices.filter(({ isLikely }) => isLikely).map(({ source }) => source);
  return likely.includes(last) ? last : (likely[0] ?? NO_COMPONENTS);
}
