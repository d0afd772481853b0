import type { Report } from '../../shared/history';
import { Best } from '../search';
import type { Corpus } from './corpus';

const WEAKEST_SIMILAR = 0.1;

/** The bugs whose text is closest to the report's, whenever they were filed. */
export function similarTo(
  { bugs, positions, index }: Corpus,
  report: Report,
  top: number,
): { id: string; similarity: number }[] {
  const itself = positions.get(report.id);
  const cosines = index.search(index.vectorOf(report, bugs.length, itself !== undefined), bugs.length);
  const best = new Best(top);
  for (let bug = bugs.length - 1; bug >= 0; bug--)
    if (cosines[bug] >= WEAKEST_SIMILAR && bug !== itself) best.offer(bug, cosines[bug]);
  return best.items.map((bug, n) => ({ id: bugs[bug].id, similarity: Math.min(1, best.scores[n]) }));
}
