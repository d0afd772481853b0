// A plain reference for the weeks after a meeting. It sees every edit in the tracker, which Whofix never does.
import { NOBODY } from './planted';

const FIELDS = { assign: 'assigned_to', priority: 'priority', close: 'resolution', duplicate: 'resolution' };

export const isOpen = (bug) => bug.resolution === '';

export function shows(decision, bug) {
  switch (decision.kind) {
    case 'assign':
      return bug.assigned_to === decision.login;
    case 'priority':
      return bug.priority === decision.value;
    case 'close':
      return bug.resolution === decision.resolution;
    case 'duplicate':
      return String(bug.dupe_of) === decision.of;
    case 'cc':
      return bug.cc.includes(decision.login);
    default:
      return bug.comments.some(({ text }) => text === decision.text);
  }
}

/** Whether anything between two versions of a bug stands in a decision's way. */
export function gainsays(decision, before, after) {
  const field = FIELDS[decision.kind];
  const hasAnswer =
    decision.kind === 'needinfo' &&
    after.comments.slice(before.comments.length).some(({ creator }) => creator === after.creator);
  return (isOpen(before) && !isOpen(after)) || (field !== undefined && before[field] !== after[field]) || hasAnswer;
}

/** Whether the last thing to happen to a bug's ownership, among these versions, was a reopening or a handing back. */
export function hasComeBack(versions) {
  const turns = versions.slice(1).flatMap((after, n) => {
    const before = versions[n];
    if (after.assigned_to !== before.assigned_to) return after.assigned_to === NOBODY;
    return !isOpen(before) && isOpen(after) ? true : [];
  });
  return turns.at(-1) === true && isOpen(versions.at(-1));
}
