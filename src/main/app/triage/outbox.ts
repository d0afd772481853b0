import { commentFor, describeDecision, slotOf } from '../../../shared/decisions';
import type { DecisionView, OutboxItem } from '../../../shared/lifecycle';
import { unappliedIds } from '../../store/places';
import type { Project } from '../project';
import { decisionsOn } from './decision-views';
import { clash, type Dispute, openDisputes } from './disputes';

export function disputeOver({ bug, decision }: DecisionView, disputes: Dispute[]): Dispute | undefined {
  const ours = {
    topic: 'decision' as const,
    subject: bug,
    slot: slotOf(decision),
    value: { decision, basis: { comments: 0 } },
  };
  return disputes.find(({ theirs }) => clash(theirs, ours));
}

function stateInOutbox({ state, progress }: DecisionView): OutboxItem['state'] {
  if (state === 'applied') return 'sent';
  if (progress.state === 'sending' || (progress.state === 'failed' && state === 'waiting')) return progress.state;
  return state === 'recorded' ? 'waiting' : state;
}

export function outboxItems(project: Project, views: DecisionView[]): OutboxItem[] {
  const { nameOf } = project.directory();
  const disputes = openDisputes(project.db);
  return views.map((view) => {
    const { origin, bug, decision, at, progress, isInForce } = view;
    const state = stateInOutbox(view);
    const dispute = view.state === 'waiting' ? disputeOver(view, disputes) : undefined;
    const late = state === 'sent' && !isInForce ? 'It was taken back too late, and the tracker has it.' : '';
    return {
      origin,
      bug,
      summary: project.bug(bug).summary ?? '',
      action: describeDecision(decision, nameOf),
      comment: commentFor(decision, nameOf),
      decidedAt: at,
      state,
      detail: dispute ? `${dispute.fact.author} decided otherwise; settle that first.` : late || progress.detail,
      isDisputed: dispute !== undefined,
    };
  });
}

/** The decisions that the tracker does not show yet, and could. */
export function unappliedDecisions(project: Project): DecisionView[] {
  return decisionsOn(project, unappliedIds(project.db)).filter(
    ({ state }) => state === 'waiting' || state === 'conflict',
  );
}

export function outbox(project: Project): OutboxItem[] {
  return outboxItems(project, unappliedDecisions(project));
}
