import { lacksOriginal } from '../../../shared/history';
import { DAY } from '../../../shared/time';
import { counted, percent } from '../../../shared/wording';
import { joinRows } from '../../arithmetic';
import { NONE } from '../../numbering';
import { countBelow } from '../../search';
import { REPORT_FEATURES, reportFeaturesOf } from '../classes/report-features';
import { finalGroupOf, type NearCopy, nearCopiesOf, VIEWS } from '../evidence/near-copies';
import { PAIR_FEATURES, pairFeaturesOf } from '../evidence/pair-features';
import { citedBugs } from '../evidence/references';
import type { Study } from '../learning/studies';
import { once, type Past } from '../query';
import { named, type Target } from './target';

const MOST_REPEATS = 1000;
/** About this many of the other bugs stand for them all. */
const OTHERS_KEPT = 1000;

const SCORES = [...VIEWS, 'blend'];

/** The report's earlier mates in its final group. */
function matesOf({ position }: Study, past: Past): number[] {
  return finalGroupOf(past, position).filter((mate) => mate < position);
}

const samplingOf = once(({ facts: { originals, filedAt } }: Past) => {
  const repeats = filedAt.filter((_, bug) => originals[bug] !== NONE);
  const since = repeats.at(-MOST_REPEATS) ?? repeats[0] ?? Number.POSITIVE_INFINITY;
  return { since, share: Math.min(1, OTHERS_KEPT / (filedAt.length - countBelow(filedAt, since))) };
});

const keptShare = (study: Study, past: Past): number => (matesOf(study, past).length > 0 ? 1 : samplingOf(past).share);

/** Does it repeat an earlier bug, and which? */
export const duplicate: Target<NearCopy> = {
  features: named([
    ...SCORES.flatMap((name) => [name, `${name}.log`, `${name}.lead`, `${name}.crowd`]),
    ...PAIR_FEATURES,
    ...REPORT_FEATURES,
  ]),
  // A sparse linear fit to four public trackers, eased where it would hide a plain copy.
  prior: {
    bias: -4.1,
    weights: {
      'words.log': 1.07,
      'words.lead': 1.54,
      'words.crowd': -3.72,
      phrases: -0.5,
      'blend.log': 1.05,
      'blend.crowd': -2.21,
      gap: -0.17,
      size: 0.3,
      sameComponent: 0.65,
      sameReporter: -1,
      summaryCovered: 2.48,
      sharedTerms: 0.44,
      otherTag: -0.93,
      isOpen: 1.14,
      closedFor: -0.27,
      unseenFor: -0.27,
      'report.age': -0.2,
    },
  },
  learning: { passes: 7 },
  isExclusive: true,
  describe(query) {
    const candidates = nearCopiesOf(query);
    const scores = candidates.map(({ cosines, blend }) => [...cosines, blend]);
    const ranked = SCORES.map((_, view) => scores.map((own) => own[view]).sort((a, b) => b - a));
    const featuresOf = pairFeaturesOf(query);
    const rowOf = (group: NearCopy, n: number): number[] => {
      const row: number[] = [];
      scores[n].forEach((score, view) => {
        const [first, second = 0, , , fifth = 0] = ranked[view];
        row.push(score, Math.log(score + 0.03), score - (score === first ? second : first), fifth);
      });
      const pair = featuresOf(group);
      for (const name of PAIR_FEATURES) row.push(Number(pair[name]));
      return row.concat(reportFeaturesOf(query));
    };
    return { candidates, rows: joinRows(candidates.map(rowOf)) };
  },
  // One that was closed as a duplicate of nothing known is no example.
  select: (studies, past) =>
    studies.filter(
      (study) =>
        study.bug.filedAt >= samplingOf(past).since && !lacksOriginal(study.bug) && study.lot < keptShare(study, past),
    ),
  isRight: ({ closest }, study, { past }) => matesOf(study, past).includes(closest),
  shownAt(study, past) {
    const [mate] = matesOf(study, past);
    if (mate === undefined) return null;
    const closedAt = past.facts.closedAt[study.bug.duplicateOf ? study.position : mate];
    return Number.isFinite(closedAt) ? closedAt : study.from;
  },
  keptShare,
  reasons(query, group) {
    const { ids, filedAt } = query.facts;
    const { original, closest, members, cosines } = group;
    const [words, summary, phrases, frames] = cosines;
    const copies = members.filter((bug) => bug !== original);
    const days = Math.round(((query.report.filedAt ?? query.time) - filedAt[original]) / DAY);
    const facts: [boolean, string, number[]][] = [
      [frames >= 0.5, 'Their stack traces match', [closest]],
      [
        summary >= 0.4,
        summary >= 0.85 ? 'Their summaries are nearly the same' : 'Their summaries are alike',
        [closest],
      ],
      [phrases >= 0.25, 'They share whole phrases', [closest]],
      [true, `Their words are ${percent(Math.min(1, words))} alike`, [closest]],
      [members.some((bug) => citedBugs(query).includes(bug)), 'The report cites it', [original]],
      [copies.length > 0, `It already has ${counted(copies.length, 'duplicate')}`, copies],
      [days <= 30, `It was filed ${days < 1 ? 'the same day' : `${counted(days, 'day')} earlier`}`, [original]],
    ];
    return facts.flatMap(([holds, text, cited]) => (holds ? { text, bugs: cited.map((bug) => ids[bug]) } : []));
  },
};
