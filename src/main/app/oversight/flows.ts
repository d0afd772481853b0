// When bugs were filed, triaged and closed, on the tracker's clock.
import { groupBy } from '../../../shared/collections';
import { isOutcome, isQuestion } from '../../../shared/decisions';
import type { BugRecord } from '../../../shared/records';
import { allStages } from '../../history/course';
import type { Conventions } from '../../history/ownership';
import { closingTime } from '../../history/timeline';
import { outlines } from '../../store/outlines';
import type { Project } from '../project';
import { circumstancesOf } from '../triage/circumstances';
import { everyDecisionOn } from '../triage/decision-views';

export interface Flow {
  id: string;
  key: number;
  filedAt: number | null;
  /** Null while it is open. */
  closedAt: number | null;
  /** When it first got an owner, a decision or a resolution; null if it has not, or was filed with an owner. */
  triagedAt: number | null;
  wasUntriaged(time: number): boolean;
}

function flowOf(key: number, bug: BugRecord, decidedAt: number | null, { meaning, isHeld }: Conventions): Flow {
  const closedAt = closingTime(bug, meaning);
  const stages = allStages(bug);
  // An export without history shows only the end, and the bug was open until then.
  const isClosedAt = (n: number): boolean => !meaning.isOpen(stages[n].state) && (n > 0 || stages.length > 1);
  const isSettled = (n: number): boolean => isHeld(stages[n].state) || isClosedAt(n);
  const endings = [stages.find((_, n) => n > 0 && isSettled(n))?.at, closedAt, decidedAt].flatMap((time) => time ?? []);
  return {
    id: bug.id,
    key,
    filedAt: bug.createdAt,
    closedAt,
    triagedAt: isHeld(stages[0].state) || meaning.isPlan(bug) || endings.length === 0 ? null : Math.min(...endings),
    wasUntriaged(time) {
      const hasEnded = [closedAt, decidedAt].some((end) => end !== null && end <= time);
      return (
        (bug.createdAt ?? 0) <= time &&
        !hasEnded &&
        !meaning.isPlan(bug) &&
        !isSettled(stages.findLastIndex(({ at }) => (at ?? 0) <= time))
      );
    },
  };
}

/** A decision made after `asOf`, as any is between two imports, counts as made then. */
export function flowsOf(project: Project, ids: string[], asOf: number): Flow[] {
  const circumstances = circumstancesOf(project);
  const settling = everyDecisionOn(project.db, ids).filter(
    ({ decision, isInForce }) => isInForce && (isOutcome(decision) || isQuestion(decision)),
  );
  const decisions = groupBy(settling, ({ bug }) => bug);
  return outlines(project.db, ids).map(({ key, record }) => {
    const [first] = decisions.get(record.id) ?? [];
    return flowOf(key, record, first ? Math.min(first.at, asOf) : null, circumstances);
  });
}
