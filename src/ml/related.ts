import { addTo, largestFirst, sum } from '../shared/collections';
import { componentKey, type History, type PastBug, type Report } from '../shared/history';
import type { Place } from '../shared/team';
import { Best, countBelow } from './search';
import { corpusOf } from './text/corpus';

/** A series of like tasks is close all round, so an original must also stand out from the next closest. */
const DUPLICATE = { similarity: 0.45, lead: 0.2 };
const WEAKEST_SIMILAR = 0.1;
/** A vote is a squared cosine. `doubt` stands for votes to stay, and the leader needs `share` of them all. */
const BY_PRECEDENT = { voters: 10, doubt: 0.15, share: 0.3 };
const BY_NEIGHBOURS = { voters: 25, doubt: 0.15, share: 0.65 };

export interface RelatedBugs {
  similar: { id: string; similarity: number; isLikelyDuplicate: boolean }[];
  component: Place | null;
}

function elect(voters: Best, bugs: PastBug[], report: Report, { doubt, share }: typeof BY_PRECEDENT): Place | null {
  const votes = new Map<string, number>();
  for (const [n, bug] of voters.items.entries())
    addTo(votes, componentKey(bugs[bug].movedTo ?? bugs[bug]), voters.scores[n] ** 2);
  const [leader = '', lead = 0] = largestFirst(votes)[0] ?? [];
  const [product, component] = leader.split('\n');
  return component && leader !== componentKey(report) && lead >= share * (sum(votes.values()) + doubt)
    ? { product, component }
    : null;
}

/** The bugs whose text is closest to the report's, and where they ended up. Nothing from `before` on is seen. */
export async function findRelated(
  history: History,
  report: Report,
  top: number,
  before = Number.POSITIVE_INFINITY,
): Promise<RelatedBugs> {
  const { bugs, positions, index } = await corpusOf(history);
  const known = countBelow(index.filedAt, before);
  const cosines = index.search(index.vectorOf(report, known), known);
  const itself = positions.get(report.id);
  const wasClosed = ({ closedAt }: PastBug): boolean => closedAt !== null && closedAt < before;
  function nearest(count: number, counts: (bug: PastBug) => boolean): Best {
    const best = new Best(count);
    for (let bug = known - 1; bug >= 0; bug--)
      if (cosines[bug] > best.floor && bug !== itself && counts(bugs[bug])) best.offer(bug, cosines[bug]);
    return best;
  }

  // Where like bugs filed here were moved to says most, but only an export with history tells of moves.
  const isPrecedent = (bug: PastBug): boolean => wasClosed(bug) && componentKey(bug) === componentKey(report);
  const [rule, mayVote] = bugs.some(({ movedTo }) => movedTo)
    ? [BY_PRECEDENT, isPrecedent]
    : [BY_NEIGHBOURS, () => true];
  const { items, scores } = nearest(top + 1, () => true);
  const standsOut = scores[0] >= DUPLICATE.similarity && scores[0] - (scores[1] ?? 0) >= DUPLICATE.lead;
  return {
    similar: items
      .slice(0, top)
      .map((bug, n) => ({
        id: bugs[bug].id,
        similarity: Math.min(1, scores[n]),
        isLikelyDuplicate: n === 0 && standsOut && !wasClosed(bugs[bug]),
      }))
      .filter(({ similarity }) => similarity >= WEAKEST_SIMILAR),
    component: elect(nearest(rule.voters, mayVote), bugs, report, rule),
  };
}
