import { addTo, largestFirst, sum } from '../shared/collections';
import { componentKey, type History, type Report } from '../shared/history';
import type { Place } from '../shared/team';
import { Best, countBelow } from './search';
import { corpusOf } from './text/corpus';

const LIKELY_DUPLICATE = 0.55;
const WEAKEST_SIMILAR = 0.1;
const VOTERS = 25;
/** Another component is suggested when it has this share of the votes and the filed one has next to none. */
const MOVE = { share: 0.6, filedShare: 0.1, fewestVotes: 0.3 };

export interface RelatedBugs {
  similar: { id: string; similarity: number; isLikelyDuplicate: boolean }[];
  component: Place | null;
}

/** The bugs whose text is closest to the report's, and where they ended up. Nothing from `before` on is seen. */
export function findRelated(
  history: History,
  report: Report,
  top: number,
  before = Number.POSITIVE_INFINITY,
): RelatedBugs {
  const { bugs, positions, index } = corpusOf(history);
  const known = countBelow(index.filedAt, before);
  const found = index.search(index.vectorOf(report, known), known);
  const nearest = new Best(Math.max(top, VOTERS));
  const itself = positions.get(report.id);
  for (const bug of found.bugs) if (bug !== itself) nearest.offer(bug, found.cosines[bug]);

  const votes = new Map<string, number>();
  for (const [n, bug] of nearest.items.slice(0, VOTERS).entries()) {
    const { movedTo, closedAt } = bugs[bug];
    addTo(
      votes,
      componentKey(movedTo && (closedAt ?? history.now) < before ? movedTo : bugs[bug]),
      nearest.scores[n] ** 2,
    );
  }
  const total = sum(votes.values());
  const [leader = '', lead = 0] = largestFirst(votes)[0] ?? [];
  const [product, component] = leader.split('\n');
  const looksMisfiled =
    total >= MOVE.fewestVotes &&
    lead >= MOVE.share * total &&
    (votes.get(componentKey(report)) ?? 0) <= MOVE.filedShare * total;
  return {
    similar: nearest.items
      .slice(0, top)
      .map((bug, n) => ({
        id: bugs[bug].id,
        similarity: Math.min(1, nearest.scores[n]),
        isLikelyDuplicate: nearest.scores[n] >= LIKELY_DUPLICATE,
      }))
      .filter(({ similarity }) => similarity >= WEAKEST_SIMILAR),
    component: looksMisfiled && component ? { product, component } : null,
  };
}
