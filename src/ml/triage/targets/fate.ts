// What will become of a bug: three yes-or-no questions on the same features.

import { holderAt, ownerOf, type PastBug } from '../../../shared/history';
import { FIX_HORIZON } from '../../../shared/questions';
import { DAY } from '../../../shared/time';
import { counted } from '../../../shared/wording';
import { CLASS_EVIDENCE } from '../classes/class-evidence';
import { ageOf, REPORT_FEATURES, reportFeaturesOf } from '../classes/report-features';
import { LIFT_FEATURES } from '../classes/votes';
import type { Study } from '../learning/studies';
import { once, type Query } from '../query';
import { named, newest, type Target } from './target';

const MOST_ARRIVALS = 3500;
const CLASSES = ['fixed', 'selfFixed', 'owned', 'declined', 'open'];

const { fates } = CLASS_EVIDENCE;

const describe = once((query: Query) => {
  const row = [...reportFeaturesOf(query)];
  for (const name of CLASSES) fates.votesOf(query).describe(row, name, false);
  return { candidates: [true], rows: Float32Array.from(row) };
});

/** A bug that its reporter gave to someone never comes to triage, and one that ended nobody knows how teaches nothing. */
const awaitsTriage = ({ bug }: Study): boolean => !bug.arrivedOwned && bug.outcome !== 'unknown';

function question(
  name: string,
  shownAt: (study: Study) => number | null,
  isKnown: (study: Study) => boolean = () => true,
): Target<boolean> {
  const lifts = { base: 1, words: 0.3, reporter: 0.4, component: 0.25, tag: 0.15, similar: 0.2 };
  return {
    features: named([
      ...REPORT_FEATURES,
      ...CLASSES.flatMap((each) => LIFT_FEATURES.map((feature) => `${each}.${feature}`)),
    ]),
    prior: {
      bias: 0,
      weights: {
        'report.age': -0.3,
        ...Object.fromEntries(Object.entries(lifts).map(([feature, weight]) => [`${name}.${feature}`, weight])),
      },
    },
    learning: { pull: 3, members: 3 },
    isExclusive: true,
    learnsFromNone: true,
    describe,
    select: (studies) => newest(studies.filter(awaitsTriage), MOST_ARRIVALS).filter(isKnown),
    isRight: (_, study) => shownAt(study) !== null,
    shownAt,
    reasons(query) {
      const age = Math.floor(ageOf(query));
      return [
        ...(age > FIX_HORIZON / DAY ? [{ text: `It has been open for ${counted(age, 'day')}`, bugs: [] }] : []),
        ...fates.reason(
          query,
          'declined',
          'closest',
          10,
          (some, isOne) => `${some} most similar bugs ${isOne ? 'was' : 'were'} closed without a fix`,
        ),
        ...fates.reason(
          query,
          'open',
          'closest',
          10,
          (some, isOne) => `${some} most similar bugs ${isOne ? 'is' : 'are'} open, or took over 180 days`,
        ),
      ];
    },
  };
}

const fixedAt = ({ bug: { outcome, closedAt }, from }: Study): number | null =>
  outcome === 'fixed' && closedAt !== null && closedAt - from <= FIX_HORIZON ? closedAt : null;

/** Will it be fixed in the next 180 days? */
export const fixed = question('fixed', fixedAt);
export const fixedByReporter = question('selfFixed', (study) =>
  study.bug.fixer === study.bug.reporter ? fixedAt(study) : null,
);

/** A fix by nobody known says nothing of whom a bug ends with. */
export const hasKnownEnd = ({ outcome, fixer }: PastBug): boolean =>
  outcome === 'fixed' ? fixer !== null : outcome !== 'unknown';

/** Will it end with someone other than its reporter, fixed or not? */
export const owned: Target<boolean> = {
  ...question(
    'owned',
    ({ bug, from }) => {
      const owner = ownerOf(bug);
      if (owner === null || owner === bug.reporter) return null;
      return Math.max(from, bug.holders.findLast(({ login }) => login === owner)?.at ?? bug.closedAt ?? from);
    },
    ({ bug, from }) => hasKnownEnd(bug) && (from === bug.filedAt || !holderAt(bug, from)),
  ),
  learning: { rate: 0.025, pull: 3, members: 3 },
};
