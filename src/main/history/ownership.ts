import type { BugState } from '../../shared/bug-state';
import type { Stage } from './course';
import type { Meaning } from './meaning';
import { isSameValue } from './timeline';

/** How this project's people and statuses are read. */
export interface Conventions {
  meaning: Meaning;
  personOf(login: string): string;
  nameOf(login: string): string;
  /** Neither blank, a placeholder nor a bot. */
  isPerson(login: string | null): login is string;
  isAccepted(status: string | null): boolean;
  /** A person holds it, and not merely by default. */
  isHeld(state: BugState): boolean;
}

/** An event that changes who must look at a bug. */
export interface Turn {
  kind: 'reopened' | 'handedBack' | 'taken';
  at: number | null;
  who: string | null;
  isObserved: boolean;
}

export function isSamePerson(a: string | null, b: string | null, { personOf }: Conventions): boolean {
  return personOf(a ?? '') === personOf(b ?? '') || isSameValue('assignee', a ?? '', b ?? '');
}

/** Two exports may both show a bug open, with only its status to tell that it was closed between them. */
export function wasClosedBetween(before: BugState, { state: after, changes }: Stage): boolean {
  const saysReopened = ({ status }: BugState): boolean => /re-?open/i.test(status ?? '');
  const isFromHistory = changes.some(({ isObserved }) => !isObserved);
  return !isFromHistory && before.status !== null && !saysReopened(before) && saysReopened(after);
}

function turnsBetween(before: BugState, stage: Stage, conventions: Conventions): Turn[] {
  const { state: after, at, author, changes } = stage;
  const { meaning, isPerson, isHeld, isAccepted } = conventions;
  const turn = (kind: Turn['kind'], who: string | null): Turn => ({
    kind,
    at,
    who,
    isObserved: Boolean(changes[0]?.isObserved),
  });
  const wasReopened = meaning.isOpen(after) && (!meaning.isOpen(before) || wasClosedBetween(before, stage));
  const turns = wasReopened ? [turn('reopened', author)] : [];
  const hasChangedHands = before.assignee !== null && !isSamePerson(before.assignee, after.assignee, conventions);
  const wasAccepted = !wasReopened && before.status !== null && !isAccepted(before.status) && isAccepted(after.status);
  if (isHeld(after) && (hasChangedHands || wasAccepted)) turns.push(turn('taken', after.assignee));
  else if (hasChangedHands && isPerson(before.assignee)) turns.push(turn('handedBack', before.assignee));
  return turns;
}

export function turnsIn(start: BugState, stages: Stage[], conventions: Conventions): Turn[] {
  return stages.flatMap((stage, n) => turnsBetween(stages[n - 1]?.state ?? start, stage, conventions));
}
