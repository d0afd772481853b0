import type { Basis, Decision, Standing } from '../../shared/decisions';
import { type BugRecord, isOpen } from '../../shared/records';

type Field = Exclude<keyof Basis, 'changedAt' | 'comments'>;

/** The fields that a decision asks the tracker to hold. */
function wantedFields(decision: Decision): Partial<Record<Field, string>> {
  switch (decision.kind) {
    case 'assign':
      return { assignee: decision.login };
    case 'duplicate':
      return { resolution: 'DUPLICATE' };
    case 'close':
      return { resolution: decision.resolution };
    case 'move':
      return { product: decision.product, component: decision.component };
    case 'priority':
      return { priority: decision.value };
    case 'milestone':
      return { milestone: decision.value };
    default:
      return {};
  }
}

export interface Verdict {
  standing: Standing;
  conflict: string | null;
}

interface Circumstances {
  /** The decision is known to have reached the tracker. */
  wasSent: boolean;
  personOf(login: string): string;
}

/** Compares a decision with the bug as the tracker now has it. */
export function judge(decision: Decision, basis: Basis, bug: BugRecord, { wasSent, personOf }: Circumstances): Verdict {
  const is = (standing: Standing, conflict: string | null = null): Verdict => ({ standing, conflict });
  const holds = (field: Field, value: string | null): boolean =>
    field === 'assignee'
      ? personOf(bug.assignee ?? '') === personOf(value ?? '')
      : (bug[field] ?? '').toUpperCase() === (value ?? '').toUpperCase();
  const hasChanged = (field: Field): boolean => basis[field] !== null && !holds(field, basis[field]);
  const newComments = bug.comments.slice(basis.comments);
  const hasClosed = isOpen(basis) && !isOpen(bug);

  if (decision.kind === 'snooze') {
    const hasStirred = newComments.length > 0 || (basis.changedAt !== null && (bug.changedAt ?? 0) > basis.changedAt);
    return is(hasStirred || hasClosed ? 'returned' : 'snoozed');
  }
  if (decision.kind === 'keep' || decision.kind === 'unassigned') return is('settled');
  if (decision.kind === 'needinfo' || decision.kind === 'ask') {
    const awaited = personOf(decision.kind === 'ask' ? decision.login : (bug.reporter ?? ''));
    const isQuestion = (text: string): boolean => decision.kind === 'needinfo' && text.trim() === decision.text;
    if (newComments.some(({ author, text }) => personOf(author ?? '') === awaited && !isQuestion(text)))
      return is('returned');
    return is(wasSent || hasClosed || newComments.some(({ text }) => isQuestion(text)) ? 'settled' : 'pending');
  }
  if (decision.kind === 'cc') {
    const wasAdded = bug.changes.some(
      ({ field, added }) => field === 'cc' && added.split(', ').some((login) => personOf(login) === decision.login),
    );
    return is(wasSent || wasAdded || hasClosed ? 'settled' : 'pending');
  }

  const wanted = Object.entries(wantedFields(decision)) as [Field, string][];
  if (wanted.every(([field, value]) => holds(field, value))) return is('settled');
  const changed = wanted.find(([field]) => hasChanged(field))?.[0];
  if (changed) return is('conflict', `The tracker has since set the ${changed} to ${bug[changed] || 'nothing'}.`);
  if (hasClosed) return is('conflict', `The tracker has since closed it as ${bug.resolution || bug.status}.`);
  if (!wasSent) return is('pending');
  // It was applied, and yet a later state of the bug is as before: someone changed it back.
  return is((bug.changedAt ?? 0) > (basis.changedAt ?? 0) ? 'returned' : 'settled');
}

const MOST_PRESSING_FIRST: Standing[] = ['conflict', 'snoozed', 'returned', 'pending', 'settled'];

/** A bug with several decisions stands where the most pressing one does. */
export function overallStanding(standings: Standing[]): Standing | null {
  return MOST_PRESSING_FIRST.find((standing) => standings.includes(standing)) ?? null;
}
