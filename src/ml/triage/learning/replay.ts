import { type FixedBug, isFixed, type Report } from '../../../shared/history';
import type { Task } from '../../../shared/task';
import { DAY } from '../../../shared/time';
import type { Random } from '../../random';
import { type Past, Query } from '../query';
import type { Target } from '../targets/target';
import type { Choice } from './scorer';

const MOST_HANDED_OVER = 3000;
const MOST_FIXES = 2 * MOST_HANDED_OVER;
/** A mirror is seldom up to the minute, so a bug is studied as of up to this many fixed bugs earlier. */
const USUAL_LAG = 250;
/** A few are studied as a long-neglected mirror would see them, and a few as pasted text alone. */
const STALE = { share: 0.06, longestLag: 400 * DAY };
const BARE_SHARE = 0.04;

export interface Example<Candidate> extends Choice {
  bug: FixedBug;
  candidates: Candidate[];
  /** It was studied under worse conditions than a queue's bugs meet. */
  isHandicapped: boolean;
}

/** Replays the history, describing each recent fix by what was known before the bug was filed. */
export async function replay<Candidate>(
  past: Past,
  targets: Target<Candidate>[],
  random: Random,
  task: Task,
): Promise<{ examples: Example<Candidate>[][]; bugs: number }> {
  const fixed = past.corpus.bugs.filter(isFixed);
  // Chosen and ordered by when they were fixed. By filing, the newest would all be quick fixes, which are the easy ones.
  const byFix = fixed.toSorted((a, b) => a.closedAt - b.closedAt);
  const handedOverByFix = byFix.filter(({ fixer, reporter }) => fixer !== reporter);
  const since = Math.max(
    ...[byFix.at(-MOST_FIXES), handedOverByFix.at(-MOST_HANDED_OVER)].map((bug) => bug?.closedAt ?? 0),
  );

  const studies = fixed.flatMap((bug, n) => {
    if (bug.closedAt < since || bug.filedAt < past.corpus.wholeFrom) return [];
    const lot = random();
    const isStale = lot < STALE.share && bug.filedAt - fixed[0].filedAt > 2 * STALE.longestLag;
    const isBare = lot > 1 - BARE_SHARE;
    const lagged = fixed[n - Math.floor(random() ** 2 * Math.min(USUAL_LAG, n / 4))].filedAt;
    const report: Report = isBare ? { ...bug, reporter: '', product: '', component: '' } : bug;
    return {
      bug,
      report,
      time: isStale ? bug.filedAt - random() * STALE.longestLag : lagged,
      isHandicapped: isStale || isBare,
    };
  });

  const examples = targets.map(() => new Map<FixedBug, Example<Candidate>>());
  for (const [n, { bug, report, time, isHandicapped }] of studies.toSorted((a, b) => a.time - b.time).entries()) {
    const query = new Query(past, report, time);
    targets.forEach((target, place) => {
      if (!target.learnsFrom(query, bug)) return;
      const candidates = target.candidatesOf(query);
      const right = candidates.findIndex((candidate) => target.isRight(query, candidate, bug));
      const answer = right < 0 ? candidates.length : right;
      examples[place].set(bug, { bug, candidates, isHandicapped, answer, rows: target.rowsOf(query, candidates) });
    });
    await task.report({ stage: 'Replaying the history', fraction: n / studies.length });
  }
  return {
    examples: examples.map((own) => byFix.flatMap((bug) => own.get(bug) ?? [])),
    bugs: studies.length,
  };
}
