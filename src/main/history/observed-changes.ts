import { FOLLOWED_FIELDS } from '../../shared/bug-state';
import { type BugRecord, type Change, labelsOf } from '../../shared/records';
import { differences, isSameValue } from './timeline';

/**
 * The history, with a change for each difference between two states of a bug that it does not explain.
 * Such a change happened at some time between the two, and is dated `at`.
 */
export function withObservedChanges(changes: Change[], before: BugRecord, after: BugRecord, at: number): Change[] {
  const unexplained = differences(before, after).flatMap((field) => {
    const change = { field: FOLLOWED_FIELDS[field], removed: before[field] ?? '', added: after[field] ?? '' };
    const last = changes.findLast((each) => each.field === change.field);
    return last && isSameValue(field, last.added, change.added) ? [] : change;
  });
  const lacking = (one: BugRecord, other: BugRecord): string =>
    labelsOf(one)
      .filter((label) => !labelsOf(other).includes(label))
      .join(', ');
  const labels = { field: 'keywords', removed: lacking(before, after), added: lacking(after, before) };
  const hasNewHistory = changes.some((change) => !change.isObserved && change.at > (before.changedAt ?? 0));
  const areLabelsUnexplained = before.labels !== null && (labels.added || labels.removed) && !hasNewHistory;
  // Always after the last change, so that two on one day keep their order.
  const stamp = { at: Math.max(at, (changes.at(-1)?.at ?? 0) + 1), author: null, isObserved: true };
  return [
    ...changes,
    ...[...unexplained, ...(areLabelsUnexplained ? [labels] : [])].map((change) => ({ ...stamp, ...change })),
  ];
}

/** Drops the observed changes, up to a time, that the tracker's own history now tells properly. */
export function withoutExplained(changes: Change[], history: Change[], upTo: number): Change[] {
  const told = new Set(history.map(({ field }) => field));
  return changes.filter(({ isObserved, field, at }) => !(isObserved && at <= upTo && told.has(field)));
}
