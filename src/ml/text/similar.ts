import { Best } from '../search';
import { BAND, type Matches } from './text-index';

/** The most similar bugs, best first. `weightOf` scales a bug's cosine, and is at most one. */
export function closest({ cosines, bugs }: Matches, count: number, weightOf: (bug: number) => number = () => 1): Best {
  const best = new Best(count);
  for (let n = 0; n < bugs.length && cosines[bugs[n]] + BAND > best.floor; n++) {
    best.offer(bugs[n], cosines[bugs[n]] * weightOf(bugs[n]));
  }
  return best;
}
