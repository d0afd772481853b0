import { Best } from '../search';
import type { Matches } from './text-index';

/** The most similar bugs, best first. `weightOf` scales a bug's cosine, and is at most one. */
export function closest({ cosines, bugs }: Matches, count: number, weightOf: (bug: number) => number = () => 1): Best {
  const best = new Best(count);
  for (let n = 0; n < bugs.length; n++) {
    const bug = bugs[n];
    if (cosines[bug] > best.floor) best.offer(bug, cosines[bug] * weightOf(bug));
  }
  return best;
}
