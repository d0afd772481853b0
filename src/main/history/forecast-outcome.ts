// What became of a bug's first forecast. A step that the lead took must not be its own proof.
import { type Decision, isOutcome, isQuestion } from '../../shared/decisions';
import { componentKey } from '../../shared/history';
import type { DecisionView, PlaceReason } from '../../shared/lifecycle';
import type { BugRecord } from '../../shared/records';
import type { StepKind } from '../../shared/steps';
import { DAY } from '../../shared/time';
import { stagesSince } from './course';
import { type Conventions, isSamePerson, turnsIn } from './ownership';
import { closingTime } from './timeline';
import { exchangeOn } from './verdict';

/** A bug that is still open this long after is judged as it stands. */
const HORIZON = 180 * DAY;
/** An accepted step has stuck if the bug has not come back in this time. */
const SETTLING = 14 * DAY;

export interface Evidence extends Conventions {
  /** The mirror's last activity, and this computer's time. */
  asOf: number;
  clock: number;
  /** They have held bugs, as opposed to only testing or reporting them. */
  isDeveloper(login: string): boolean;
  /** The people whose commits cite a bug. */
  committersOf(id: string): string[];
  /** The bug at the end of its chain of duplicates. */
  originalOf(id: string): string;
}

interface Forecast {
  kind: StepKind;
  answer: string;
  at: number;
  asOf: number;
}

/** Null means that it cannot be told, or not yet. */
export type ForecastOutcome = Record<'right' | 'accepted' | 'stuck', boolean | null>;

function takes(decision: Decision, { kind, answer }: Forecast, conventions: Conventions): boolean {
  switch (decision.kind) {
    case 'assign':
      return kind === 'assign' && isSamePerson(decision.login, answer, conventions);
    case 'duplicate':
      return kind === 'duplicate' && decision.of === answer;
    case 'move':
      return kind === 'move' && componentKey(decision) === answer;
    default:
      return decision.kind === (kind === 'park' ? 'unassigned' : kind);
  }
}

/** Who fixed it, as far as anything but its assignee shows. */
function provenFixers(bug: BugRecord, evidence: Evidence): string[] {
  const authors = [...(bug.fixedBy ?? []), ...evidence.committersOf(bug.id)].filter(evidence.isPerson);
  const resolver = bug.changes.findLast(({ field, added }) => field === 'resolution' && added !== '')?.author ?? null;
  return authors.length > 0 ? authors : evidence.isPerson(resolver) && evidence.isDeveloper(resolver) ? [resolver] : [];
}

function isRight(forecast: Forecast, bug: BugRecord, wasImposed: boolean, evidence: Evidence): boolean | null {
  const { kind, answer, asOf } = forecast;
  const outcome = evidence.meaning.outcomeOf(bug);
  const isOpen = outcome === 'open';
  const isTheirs = (logins: (string | null)[]): boolean =>
    logins.some((login) => isSamePerson(login, answer, evidence));
  if (kind === 'needinfo' || outcome === 'unknown' || (isOpen && evidence.asOf < asOf + HORIZON)) return null;
  if (kind === 'assign') {
    const holders = [bug.assignee, ...(bug.coAssignees ?? [])].filter(evidence.isPerson);
    const proven = outcome === 'fixed' ? provenFixers(bug, evidence) : [];
    // With no word of who fixed it, a taken assignment is right if it was fixed without being handed on.
    if (wasImposed) return proven.length > 0 ? isTheirs(proven) : isTheirs(holders) && (outcome === 'fixed' || null);
    const known = bug.fixedBy?.length || holders.length === 0 ? proven : holders;
    return known.length === 0 && outcome === 'fixed' ? null : isTheirs(known);
  }
  if (kind === 'move') {
    const isThere = componentKey({ product: bug.product ?? '', component: bug.component ?? '' }) === answer;
    return isThere && (!wasImposed || outcome === 'fixed' || null);
  }
  // Closing a bug, or parking it, makes itself come true.
  if (wasImposed) return null;
  if (kind === 'park') return outcome !== 'fixed' || (closingTime(bug, evidence.meaning) ?? 0) > asOf + HORIZON;
  if (outcome !== 'duplicate') return false;
  return bug.duplicateOf ? evidence.originalOf(bug.id) === evidence.originalOf(answer) : null;
}

function hasStuck(taken: DecisionView, bug: BugRecord, reason: PlaceReason, evidence: Evidence): boolean | null {
  const { decision, state, progress } = taken;
  if (state !== 'applied' && state !== 'recorded') return null;
  const hasSettled = evidence.clock - progress.at >= SETTLING || null;
  if (isQuestion(decision)) return exchangeOn(decision, taken, bug, evidence).reply ? true : hasSettled && false;
  const sighting = { basis: progress.shown ?? taken.basis, at: progress.at };
  const stages = stagesSince(bug, sighting);
  const hasTurned =
    decision.kind === 'move'
      ? stages.some(({ state }) => state.component !== decision.component)
      : turnsIn(sighting.basis, stages, evidence).some(
          ({ kind, who }) =>
            decision.kind !== 'assign' ||
            (kind !== 'reopened' && (kind === 'handedBack' || !isSamePerson(who, decision.login, evidence))),
        );
  if (hasTurned || (decision.kind === 'unassigned' && (reason === 'worse' || reason === 'duplicates'))) return false;
  return hasSettled || (decision.kind !== 'duplicate' && !evidence.meaning.isOpen(bug)) || null;
}

/** `decisions` are all that were ever made on the bug, oldest first. */
export function outcomeOfForecast(
  forecast: Forecast,
  bug: BugRecord,
  decisions: DecisionView[],
  reason: PlaceReason,
  evidence: Evidence,
): ForecastOutcome {
  const later = decisions.filter(({ at, isInForce, state }) => at >= forecast.at && (isInForce || state === 'applied'));
  const first = later.find(({ decision }) => isOutcome(decision) || isQuestion(decision));
  const taken = later.find((view) => view.at <= (first?.at ?? view.at) && takes(view.decision, forecast, evidence));
  const wasImposed = later.some(
    (view) => (view.state === 'applied' || view.state === 'recorded') && takes(view.decision, forecast, evidence),
  );
  return {
    right: isRight(forecast, bug, wasImposed, evidence),
    accepted: taken ? true : first ? false : null,
    stuck: taken ? hasStuck(taken, bug, reason, evidence) : null,
  };
}
