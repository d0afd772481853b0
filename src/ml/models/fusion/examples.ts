import { type FixedBug, isFixed, type Report } from '../../../shared/history';
import type { Task } from '../../../shared/task';
import { DAY } from '../../../shared/time';
import type { Random } from '../../random';
import type { Evidence } from './evidence';
import { featureRows } from './features';
import { NOBODY } from './ledger';
import type { Choice } from './scorer';

const MOST_HANDED_OVER = 3000;
const MOST_FIXES = 2 * MOST_HANDED_OVER;
/** A mirror is seldom up to the minute, so a bug is studied as of up to this many fixed bugs earlier. */
const USUAL_LAG = 250;
/** A few are studied as a long-neglected mirror would see them, and a few as pasted text alone. */
const STALE = { share: 0.06, longestLag: 400 * DAY };
const BARE_SHARE = 0.04;

export interface Example extends Choice {
  bug: FixedBug;
  /** The logins of the rows. */
  candidates: string[];
  /** It was studied under worse conditions than a queue's bugs meet. */
  isHandicapped: boolean;
}

export interface Examples {
  /** "Will the reporter fix it?": one row, the reporter's. */
  reporter: Choice[];
  /** "If not, who?", on the bugs that someone else fixed. */
  handedOver: Example[];
  bugs: number;
}

/** Replays the history, describing each recent fix by what was known before the bug was filed. */
export async function replayExamples(evidence: Evidence, random: Random, task: Task): Promise<Examples> {
  const { ledger } = evidence;
  const fixed = evidence.corpus.bugs.filter(isFixed);
  // Chosen and ordered by when they were fixed. By filing, the newest would all be quick fixes, which are the easy ones.
  const byFix = fixed.toSorted((a, b) => a.closedAt - b.closedAt);
  const handedOverByFix = byFix.filter(({ fixer, reporter }) => fixer !== reporter);
  const since = Math.max(
    ...[byFix.at(-MOST_FIXES), handedOverByFix.at(-MOST_HANDED_OVER)].map((bug) => bug?.closedAt ?? 0),
  );

  const studies = fixed.flatMap((bug, n) => {
    if (bug.closedAt < since || bug.filedAt < evidence.corpus.wholeFrom) return [];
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

  const reporter = new Map<FixedBug, Choice>();
  const handedOver = new Map<FixedBug, Example>();
  for (const [n, { bug, report, time, isHandicapped }] of studies.toSorted((a, b) => a.time - b.time).entries()) {
    const dossier = evidence.gather(report, time);
    const isSelfFixed = bug.fixer === report.reporter;
    if (dossier.reporter !== NOBODY)
      reporter.set(bug, { rows: featureRows(dossier, [dossier.reporter]), answer: isSelfFixed ? 0 : 1 });
    if (!isSelfFixed) {
      const candidates = dossier.candidates.map((person) => ledger.logins[person]);
      const answer = candidates.includes(bug.fixer) ? candidates.indexOf(bug.fixer) : candidates.length;
      handedOver.set(bug, { bug, candidates, isHandicapped, answer, rows: featureRows(dossier, dossier.candidates) });
    }
    await task.report({ stage: 'Replaying the history', fraction: n / studies.length });
  }
  return {
    reporter: byFix.flatMap((bug) => reporter.get(bug) ?? []),
    handedOver: byFix.flatMap((bug) => handedOver.get(bug) ?? []),
    bugs: studies.length,
  };
}
