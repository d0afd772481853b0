import { isDeepStrictEqual } from 'node:util';
import { stateOf } from '../../../shared/bug-state';
import { type Decision, describeDecision } from '../../../shared/decisions';
import type { AlreadySent, Basis, DecisionView } from '../../../shared/lifecycle';
import type { Conventions } from '../../history/ownership';

/** The decision that puts back what this one changed; null where nothing can. */
export function reverseOf(decision: Decision, before: Basis, { isPerson }: Conventions): Decision | null {
  switch (decision.kind) {
    case 'assign':
    case 'unassign':
      if (isPerson(before.assignee)) return { kind: 'assign', login: before.assignee };
      return decision.kind === 'assign' ? { kind: 'unassign' } : null;
    case 'close':
    case 'duplicate':
    case 'reopen':
      if (before.resolution) return { kind: 'close', resolution: before.resolution };
      return decision.kind === 'reopen' ? null : { kind: 'reopen' };
    case 'cc':
    case 'uncc':
      return { kind: decision.kind === 'cc' ? 'uncc' : 'cc', login: decision.login };
    case 'labels':
      return { kind: 'labels', add: decision.remove, remove: decision.add };
    case 'move':
      return before.component ? { kind: 'move', product: before.product ?? '', component: before.component } : null;
    case 'priority':
    case 'severity':
    case 'milestone': {
      const value = before[decision.kind];
      return value ? { kind: decision.kind, value } : null;
    }
    default:
      return null;
  }
}

/** False for a decision that only confirmed what the tracker had. */
function hasChangedTracker({ basis, progress, moves }: DecisionView): boolean {
  if (progress.state !== 'applied') return progress.state === 'sending';
  const essence = (each: Basis): unknown => [stateOf(each), each.labels, each.changedAt, each.comments];
  return (
    !progress.shown ||
    moves.some(({ state }) => state === 'sending') ||
    !isDeepStrictEqual(essence(progress.shown), essence(basis))
  );
}

/** What the lead must know of a decision that they took back; null if the tracker never had it. */
export function alreadySent(view: DecisionView, conventions: Conventions): AlreadySent | null {
  if (!hasChangedTracker(view)) return null;
  const { bug, decision, basis, state } = view;
  const action = `"${describeDecision(decision, conventions.nameOf)}" on bug ${bug}`;
  return {
    bug,
    notice:
      state === 'applied'
        ? `${action} has already reached the tracker, which keeps it.`
        : `${action} was being sent, and may have reached the tracker.`,
    reverse: state === 'applied' ? reverseOf(decision, basis, conventions) : null,
  };
}
