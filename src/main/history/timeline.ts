import { type BugState, FOLLOWED, FOLLOWED_FIELDS, type FollowedField, stateOf } from '../../shared/bug-state';
import { type BugRecord, type Change, loginAsWritten } from '../../shared/records';
import type { Meaning } from './meaning';

const FIELD_NAMED = new Map<string, FollowedField>(FOLLOWED.map((field) => [FOLLOWED_FIELDS[field], field]));

/** The changes that one person made at one time. */
export interface Edit {
  at: number;
  author: string | null;
  changes: Change[];
}

/** A logged-out export cuts a login short at the @. */
export function isShortFor(short: string, whole: string): boolean {
  return short !== '' && whole.startsWith(`${loginAsWritten(short)}@`);
}

export function isSameValue(field: FollowedField, a: string, b: string): boolean {
  const plain = (value: string): string => value.toUpperCase().replace(/^-+$/, '');
  return plain(a) === plain(b) || (field === 'assignee' && (isShortFor(a, b) || isShortFor(b, a)));
}

/** The fields that both states know, and disagree on. */
export function differences(a: BugState, b: BugState): FollowedField[] {
  return FOLLOWED.filter((field) => {
    const [one, other] = [a[field], b[field]];
    return one !== null && other !== null && !isSameValue(field, one, other);
  });
}

export function editsOf(changes: Change[]): Edit[] {
  const edits: Edit[] = [];
  for (const change of changes) {
    const last = edits.at(-1);
    const isPartOfLast =
      last?.at === change.at &&
      last.author === change.author &&
      !(FIELD_NAMED.has(change.field) && last.changes.some(({ field }) => field === change.field));
    if (isPartOfLast) last.changes.push(change);
    else edits.push({ at: change.at, author: change.author, changes: [change] });
  }
  return edits;
}

/** The state after the edit (`added`), or before it (`removed`). */
export function across(state: BugState, { changes }: Edit, side: 'added' | 'removed'): BugState {
  const result = { ...state };
  for (const change of changes) {
    const field = FIELD_NAMED.get(change.field);
    if (field) result[field] = change[side];
  }
  return result;
}

/** A bug's edits, and its states around them: state n stands before edit n, and the last is today's. */
export function timelineOf(bug: BugState & Pick<BugRecord, 'changes'>): { edits: Edit[]; states: BugState[] } {
  const edits = editsOf(bug.changes);
  const newestFirst = [stateOf(bug)];
  for (const [n, edit] of edits.toReversed().entries()) newestFirst.push(across(newestFirst[n], edit, 'removed'));
  return { edits, states: newestFirst.reverse() };
}

/** When a closed bug last closed: by its history, else its resolve time, else its last change. Null if it is open. */
export function closingTime(bug: BugRecord, { isOpen }: Pick<Meaning, 'isOpen'>): number | null {
  if (isOpen(bug)) return null;
  const { edits, states } = timelineOf(bug);
  const closing = edits[states.findLastIndex(isOpen)];
  return (closing && !closing.changes[0].isObserved ? closing.at : (bug.resolvedAt ?? closing?.at)) ?? bug.changedAt;
}
