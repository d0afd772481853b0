import { holderAt, isFixed, ownerOf } from '../../../shared/history';
import { NONE } from '../../numbering';
import { isFresh, type Study } from '../learning/studies';
import { candidatesOf, isPerson } from '../people/candidates';
import { FEATURES, featureRows } from '../people/features';
import { once, type Past, type Query } from '../query';
import { owned } from './fate';
import type { Target } from './target';

const MOST_HANDED_OVER = 3000;
const MOST_UNFIXED = 1500;
const MOST_ARRIVALS = 3000;
const MOST_FIXES = 2 * MOST_HANDED_OVER;
/** The share of the later studies that are kept, to learn what a thread says. */
const AGED_SHARE = 0.4;

const knownAt = ({ bug }: Study): number => bug.closedAt ?? bug.holders.at(-1)?.at ?? 0;
const isHandedOver = ({ bug, isBare }: Study): boolean => isBare || bug.fixer !== bug.reporter;

/** Chosen and ordered by when they were fixed. By filing, the newest would all be quick fixes, which are the easy ones. */
function recentFixes(studies: Study[]): Study[] {
  const fixes = studies
    .filter(
      (study) =>
        isFixed(study.bug) &&
        !study.bug.isFixedUnassigned &&
        (isFresh(study) || (study.lot < AGED_SHARE && holderAt(study.bug, study.from) !== study.bug.fixer)),
    )
    .sort((a, b) => knownAt(a) - knownAt(b));
  const oldest = [fixes.at(-MOST_FIXES), fixes.filter(isHandedOver).at(-MOST_HANDED_OVER)];
  const since = Math.max(...oldest.map((study) => (study ? knownAt(study) : 0)));
  return fixes.filter((study) => knownAt(study) >= since);
}

/** Someone was given it, and has not fixed it. Who that was teaches much the same as a fix does. */
function wasGivenUnfixed(study: Study, { indexes }: Past): boolean {
  const { bug } = study;
  const owner = ownerOf(bug);
  const wasChosen = !indexes.isRewound || bug.holders.some(({ at }) => at > bug.filedAt);
  return isFresh(study) && bug.outcome !== 'fixed' && owner !== null && owner !== bug.reporter && wasChosen;
}

/** Who will fix it, if not the reporter? */
export const handedOver: Target<number> = {
  features: FEATURES,
  prior: {
    bias: -2,
    weights: {
      'all.fix.20': 0.3,
      'all.handover.60': 0.3,
      'component.fix.60': 0.4,
      'similar.fix.480': 0.5,
      'tag.fix.360': 0.3,
      'words.fixes': 0.6,
      'similar.comment.1400': 0.15,
      'words.interest': 0.15,
      addressed: 1.5,
      'idle.fix': -0.05,
      'holds.similar': 0.2,
      'given.componentLately': 0.3,
      'thread.commented': 1,
      'thread.offered': 2,
      'commits.files.360': 0.1,
      'commits.similar.500': 0.2,
    },
  },
  calibration: { scale: 1.1, shift: 0, doubt: 0.25 },
  learning: { rate: 0.02, pull: 1, members: 4 },
  isExclusive: true,
  describe: once((query: Query) => ({
    candidates: candidatesOf(query),
    rows: featureRows(query, candidatesOf(query)),
  })),
  select: (studies, past) =>
    [
      ...recentFixes(studies).filter(isHandedOver),
      ...studies.filter((study) => wasGivenUnfixed(study, past)).slice(-MOST_UNFIXED),
    ].sort((a, b) => knownAt(a) - knownAt(b)),
  isStandIn: ({ bug }) => !isFixed(bug),
  isRight: (person, { bug }, { log }) => log.logins[person] === ownerOf(bug),
  knownAt,
};

/** If it is fixed, will it be by the reporter? */
export const selfFixed: Target<number> = {
  ...handedOver,
  prior: {
    bias: 0,
    weights: { 'selfFix.reporter.30': 0.7, 'selfFix.reporterInComponent.10': 0.3, 'thread.offered': 2 },
  },
  learning: { pull: 0.3, members: 3 },
  learnsFromNone: true,
  describe(query) {
    const candidates = query.reporter === NONE || !isPerson(query.past, query.reporter) ? [] : [query.reporter];
    return { candidates, rows: featureRows(query, candidates) };
  },
  select: (studies) =>
    recentFixes(studies)
      .filter(({ isBare }) => !isBare)
      .slice(-MOST_HANDED_OVER),
};

/** With whom will it end, fixed or not? "None" is with nobody, its reporter, or someone else. */
export const owner: Target<number> = {
  features: FEATURES,
  prior: { ...handedOver.prior, bias: -3 },
  learning: { rate: 0.01, pull: 1, members: 2 },
  isExclusive: true,
  describe: handedOver.describe,
  select: (studies, past) => owned.select(studies, past).slice(-MOST_ARRIVALS),
  isRight: handedOver.isRight,
  shownAt: owned.shownAt,
};
