import { type Decision, isQuestion } from '../../../shared/decisions';
import type { DecisionView, Placement } from '../../../shared/lifecycle';
import { spokenDay } from '../../../shared/time';

export interface Voice {
  nameOf(login: string): string;
  /** The lead at this computer, who is "you". */
  leadName: string;
}

const on = (time: number | null): string => (time === null ? '' : ` on ${spokenDay(time)}`);

function actionOf(decision: Decision, { nameOf }: Voice): string {
  switch (decision.kind) {
    case 'assign':
      return `assigned it to ${nameOf(decision.login)}`;
    case 'keep':
    case 'accept':
      return 'kept it with its owner';
    case 'unassigned':
      return 'parked it';
    case 'duplicate':
      return `closed it as a duplicate of ${decision.of}`;
    case 'close':
      return 'closed it';
    case 'snooze':
      return 'snoozed it';
    case 'reopen':
      return 'asked to reopen it';
    case 'unassign':
      return 'took it from its owner';
    default:
      return 'asked';
  }
}

/** Why a bug is where it is. `cause` is the outcome or question that led there, if one did. */
export function explainPlacement(
  { reason, since, who, until }: Placement,
  cause: DecisionView | undefined,
  voice: Voice,
): string {
  const name = who ? voice.nameOf(who) : '';
  const by = name && ` by ${name}`;
  const action =
    cause && `${cause.author === voice.leadName ? 'you' : cause.author} ${actionOf(cause.decision, voice)}`;
  const after = action && cause.state !== 'overtaken' && cause.state !== 'conflict' ? `, after ${action}` : '';
  const decided = action ? `${action[0].toUpperCase()}${action.slice(1)}${on(cause.at)}` : '';
  const sentences: Record<Placement['reason'], string> = {
    new: `Filed${on(since)}, and has no owner`,
    reopened: `Reopened${by}${on(since)}${after}`,
    handedBack: `Handed back${by}${on(since)}${after}`,
    answered: `${name || 'The reporter'} wrote${on(since)}${after || ', before the question was sent'}`,
    unanswered: `No answer came from ${name || 'the reporter'}${since === null ? '' : ` by ${spokenDay(since)}`}${after}`,
    woke: `${until === null ? 'Woken by activity' : 'Woke'}${on(since)}${after}`,
    worse: `Got worse${on(since)}${after}`,
    duplicates: `Has gained duplicates${after}`,
    holderGone: `Its holder, ${name}, is gone`,
    question: `Waiting since ${spokenDay(since ?? 0)} for an answer from ${name || 'the reporter'}, until ${spokenDay(until ?? 0)}`,
    snoozed: `${decided}, until ${until === null ? 'new activity' : spokenDay(until)}`,
    unapplied: `${decided}, and the tracker does not show it yet`,
    unseen: `${decided}; it was sent, and the next import will show it`,
    parked: `${decided}; it returns if it gets worse or gains duplicates`,
    plan: 'It is a plan, which needs no triage',
    held: `Held by ${name}${cause && !isQuestion(cause.decision) ? after : ''}`,
    closed: `Closed${on(since)}`,
  };
  return `${sentences[reason]}.`;
}

/** Where a decision stands. */
export function explainDecision({ state, progress, isInForce, moves }: DecisionView, { nameOf }: Voice): string {
  const withdrawal = isInForce ? undefined : moves.findLast((move) => move.state === 'withdrawn');
  const ending = withdrawal ? `Withdrawn or replaced${on(withdrawal.at)}.` : '';
  if (state === 'applied') {
    const by = progress.author ? `, by ${nameOf(progress.author)}` : '';
    return `In the tracker since ${spokenDay(progress.shown?.changedAt ?? progress.at)}${by}. ${ending}`.trim();
  }
  return state === 'waiting' ? `Not in the tracker yet. ${progress.detail}`.trim() : ending || progress.detail;
}
