import { lacksOriginal } from '../../../shared/history';
import { DAY } from '../../../shared/time';
import { counted, percent } from '../../../shared/wording';
import { joinRows } from '../../arithmetic';
import { titleTag } from '../../text/terms';
import { REPORT_FEATURES, reportFeaturesOf } from '../classes/report-features';
import { finalGroupsOf, type NearCopy, nearCopiesOf, VIEWS } from '../evidence/near-copies';
import { citedBugs } from '../evidence/references';
import type { Study } from '../learning/studies';
import { once, type Past, type Query } from '../query';
import { named, type Target } from './target';

const MOST_REPEATS = 1500;
/** About this many of the other bugs stand for them all. */
const OTHERS_KEPT = 2000;

const logDays = (span: number): number => Math.log(0.1 + Math.max(0, span) / DAY);
const numbersIn = (text: string): string => text.match(/\d+/g)?.join() ?? '';

const PAIR_FEATURES: Record<string, (query: Query, group: NearCopy) => number | boolean> = {
  gap: ({ report, time, log }, { members }) =>
    logDays((report.filedAt ?? time) - log.bugs[members[members.length - 1]].filedAt),
  gapInYears: ({ report, time, log }, { closest }) =>
    Math.log(1 + Math.max(0, (report.filedAt ?? time) - log.bugs[closest].filedAt) / (365 * DAY)),
  size: (_, { members }) => Math.log(members.length),
  sameProduct: ({ report, log }, { closest }) => log.bugs[closest].product === report.product,
  sameComponent: ({ report, log }, { members }) => members.some((bug) => log.bugs[bug].component === report.component),
  sameReporter: ({ report, log }, { closest }) => log.bugs[closest].reporter === report.reporter,
  otherTag: ({ report, log }, { closest }) => {
    const [own, other] = [report, log.bugs[closest]].map(({ summary }) => titleTag(summary)?.tag);
    return Boolean(own && other && own !== other);
  },
  otherNumbers: ({ report, log }, { closest }) => numbersIn(report.summary) !== numbersIn(log.bugs[closest].summary),
  isCited: (query, { members }) => members.some((bug) => citedBugs(query).includes(bug)),
  isOpen: (query, { original }) => closedFor(query, original) === null,
  closedFor: (query, { original }) => Math.log(1 + (closedFor(query, original) ?? 0) / (7 * DAY)),
  wasFixed: (query, { original }) =>
    closedFor(query, original) !== null && query.log.bugs[original].outcome === 'fixed',
  comments: ({ log, time }, { original }) =>
    Math.log(1 + log.bugs[original].comments.filter(({ at }) => at < time).length),
  length: ({ log }, { closest }) => Math.log(20 + log.bugs[closest].description.length),
};

/** How long before the report the bug was closed; null if it was still open. */
function closedFor({ log, time, report }: Query, bug: number): number | null {
  const { closedAt } = log.bugs[bug];
  return closedAt !== null && closedAt < time ? Math.max(0, (report.filedAt ?? time) - closedAt) : null;
}

const SCORES = [...VIEWS, 'blend'];

/** The report's earlier mates in its final group. */
function matesOf({ bug }: Study, past: Past): number[] {
  const itself = past.corpus.positions.get(bug.id) as number;
  return finalGroupsOf(past)[itself].filter((mate) => mate < itself);
}

const samplingOf = once(({ corpus: { bugs, positions } }: Past) => {
  const repeats = bugs.filter(({ duplicateOf }) => duplicateOf !== null && positions.has(duplicateOf));
  const since = repeats.at(-MOST_REPEATS)?.filedAt ?? repeats[0]?.filedAt ?? Number.POSITIVE_INFINITY;
  return { since, share: Math.min(1, OTHERS_KEPT / bugs.filter(({ filedAt }) => filedAt >= since).length) };
});

const keptShare = (study: Study, past: Past): number => (matesOf(study, past).length > 0 ? 1 : samplingOf(past).share);

/** Does it repeat an earlier bug, and which? */
export const duplicate: Target<NearCopy> = {
  features: named([
    ...SCORES.flatMap((name) => [name, `${name}.log`, `${name}.lead`, `${name}.crowd`]),
    ...Object.keys(PAIR_FEATURES),
    ...REPORT_FEATURES,
  ]),
  prior: {
    bias: -5.5,
    weights: {
      blend: 2.5,
      'blend.log': 1,
      'blend.lead': 2,
      'blend.crowd': -2,
      gap: -0.15,
      size: 0.7,
      sameComponent: 0.5,
      sameReporter: -0.5,
      isOpen: 0.7,
      closedFor: -0.4,
    },
  },
  isExclusive: true,
  describe(query) {
    const candidates = nearCopiesOf(query);
    const scores = candidates.map(({ cosines, blend }) => [...cosines, blend]);
    const ranked = SCORES.map((_, view) => scores.map((own) => own[view]).sort((a, b) => b - a));
    const rowOf = (group: NearCopy, n: number): number[] => {
      const row: number[] = [];
      scores[n].forEach((score, view) => {
        const [first, second = 0, , , fifth = 0] = ranked[view];
        row.push(score, Math.log(score + 0.03), score - (score === first ? second : first), fifth);
      });
      for (const name in PAIR_FEATURES) row.push(Number(PAIR_FEATURES[name](query, group)));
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
    return mate === undefined
      ? null
      : ((study.bug.duplicateOf ? study.bug : past.corpus.bugs[mate]).closedAt ?? study.from);
  },
  keptShare,
  reasons(query, group) {
    const { bugs } = query.log;
    const { original, closest, members, cosines } = group;
    const [words, summary, phrases, frames] = cosines;
    const copies = members.filter((bug) => bug !== original);
    const days = Math.round(((query.report.filedAt ?? query.time) - bugs[original].filedAt) / DAY);
    const facts: [boolean, string, number[]][] = [
      [frames >= 0.5, 'Their stack traces match', [closest]],
      [
        summary >= 0.4,
        summary >= 0.85 ? 'Their summaries are nearly the same' : 'Their summaries are alike',
        [closest],
      ],
      [phrases >= 0.25, 'They share whole phrases', [closest]],
      [true, `Their words are ${percent(Math.min(1, words))} alike`, [closest]],
      [Boolean(PAIR_FEATURES.isCited(query, group)), 'The report cites it', [original]],
      [copies.length > 0, `It already has ${counted(copies.length, 'duplicate')}`, copies],
      [days <= 30, `It was filed ${days < 1 ? 'the same day' : `${counted(days, 'day')} earlier`}`, [original]],
    ];
    return facts.flatMap(([holds, text, cited]) => (holds ? { text, bugs: cited.map((bug) => bugs[bug].id) } : []));
  },
};
