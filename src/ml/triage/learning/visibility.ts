import { getOrCreate } from '../../../shared/collections';
import { countBelow } from '../../search';
import type { Past } from '../query';
import type { Target } from '../targets/target';
import { isFresh, type Study } from './studies';

const FEWEST_DELAYS = 20;
/** Delays are taken from this share of the studies, the oldest, and from at most so many of those. */
const OLDER = { share: 0.6, most: 6000 };

/** The chance that a study's answer, if it is to have one, has shown by now. */
export type Visibility = (target: Target, study: Study) => number;

/** The delays of older answers tell. */
export function visibilityAmong(studies: Study[], past: Past): Visibility {
  const older = [studies.filter(isFresh), studies.filter((study) => !isFresh(study))].map((alike) =>
    alike.slice(0, Math.ceil(OLDER.share * alike.length)).slice(-OLDER.most),
  );
  const known = new Map<Target, number[][]>();
  const delaysIn = (target: Target, alike: Study[]): number[] =>
    alike
      .flatMap((study) => {
        const at = target.shownAt?.(study, past) ?? null;
        return at === null ? [] : at - study.from;
      })
      .sort((a, b) => a - b);
  return (target, study) => {
    const delays = getOrCreate(known, target, () => older.map((alike) => delaysIn(target, alike)))[
      isFresh(study) ? 0 : 1
    ];
    return delays.length < FEWEST_DELAYS ? 1 : (countBelow(delays, past.now - study.from) + 1) / (delays.length + 1);
  };
}
