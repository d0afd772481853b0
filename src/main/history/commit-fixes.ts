// Tells who a commit's author is in the tracker by whose bugs their commits fix.
import { countBy, groupBy, largestFirst } from '../../shared/collections';
import type { RawCommit } from '../../shared/repository';
import { DAY } from '../../shared/time';

/** A tracker that closes a bug on a push does so within this many milliseconds of the commit. */
const CLOSING_DELAY = 60_000;
/** An author is the person who held this many of the bugs that they fixed, and this share of them. */
const AGREEING = { fewest: 3, share: 0.6 };
/** Authors are compared over the time of one's fixes, and this long on each side. */
const MARGIN = 60 * DAY;

export interface Fix {
  id: string;
  /** The person who held it. */
  fixer: string;
  resolvedAt: number | null;
}

type Link = Pick<RawCommit, 'email' | 'name' | 'at'> & Pick<Fix, 'fixer'>;

/** A commit fixes the bugs that it cites, and one that closed just after it, if nobody else committed then. */
function linksOf(commits: RawCommit[], fixes: Fix[]): Link[] {
  const citing = groupBy(
    commits.flatMap((commit) => commit.cites.map((id) => ({ id, commit }))),
    ({ id }) => id,
  );
  const byMinute = groupBy(commits, ({ at }) => Math.floor(at / CLOSING_DELAY));
  function closingCommits(resolvedAt: number): RawCommit[] {
    const minute = Math.floor(resolvedAt / CLOSING_DELAY);
    const near = [minute - 1, minute]
      .flatMap((each) => byMinute.get(each) ?? [])
      .filter(({ at }) => at <= resolvedAt && resolvedAt - at <= CLOSING_DELAY);
    return near.every(({ email }) => email === near[0].email) ? near.slice(0, 1) : [];
  }
  // Bugs that were closed in one sweep say nothing of the commit before it.
  const closings = countBy(fixes, ({ resolvedAt }) => Math.floor((resolvedAt ?? 0) / CLOSING_DELAY));
  return fixes.flatMap(({ id, fixer, resolvedAt }) => {
    const isAlone = resolvedAt !== null && closings.get(Math.floor(resolvedAt / CLOSING_DELAY)) === 1;
    const own = citing.get(id)?.map(({ commit }) => commit) ?? (isAlone ? closingCommits(resolvedAt) : []);
    return own.map(({ email, name, at }) => ({ email, name, at, fixer }));
  });
}

/** By address, the person whose bugs that author fixes, where there is one. */
export function holdersOfFixes(commits: RawCommit[], fixes: Fix[]): Map<string, string> {
  const links = linksOf(commits, fixes).sort((a, b) => a.at - b.at);
  const byFixer = groupBy(links, ({ fixer }) => fixer);
  const holders = new Map<string, string>();
  for (const [email, own] of groupBy(links, (link) => link.email)) {
    const [[fixer, count]] = largestFirst(countBy(own, (link) => link.fixer));
    if (count < AGREEING.fewest || count < AGREEING.share * own.length) continue;
    // A contributor's fixes are often assigned to whoever reviews them, who fixes more of those bugs in the same months.
    const [from, to] = [own[0].at - MARGIN, own[own.length - 1].at + MARGIN];
    const meanwhile = (byFixer.get(fixer) ?? []).filter(({ at }) => at >= from && at <= to);
    const [[chief]] = largestFirst(countBy(meanwhile, ({ name }) => name));
    if (own.some(({ name }) => name === chief)) holders.set(email, fixer);
  }
  return holders;
}
