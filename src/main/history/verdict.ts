import type { BugState, FollowedField } from '../../shared/bug-state';
import { commentFor, type Decision } from '../../shared/decisions';
import type { Basis, Move } from '../../shared/lifecycle';
import { type BugRecord, type Change, type Comment, carriesText, labelsOf } from '../../shared/records';
import {
  basisAt,
  basisOf,
  commentsPerhapsSince,
  commentsSince,
  type Sighting,
  type Stage,
  stagesSince,
} from './course';
import { type Conventions, isSamePerson, wasClosedBetween } from './ownership';
import { isSameValue } from './timeline';

export type Verdict = Pick<Move, 'author' | 'detail' | 'shown'> & { state: 'applied' | 'conflict' | 'overtaken' };

/** The fields that a decision asks the tracker to hold. */
export function wantedFields(decision: Decision): Partial<Record<FollowedField, string>> {
  switch (decision.kind) {
    case 'assign':
      return { assignee: decision.login };
    case 'duplicate':
      return { duplicateOf: decision.of };
    case 'close':
      return { resolution: decision.resolution };
    case 'move':
      return { product: decision.product, component: decision.component };
    case 'priority':
    case 'severity':
    case 'milestone':
      return { [decision.kind]: decision.value };
    default:
      return {};
  }
}

/** The fields in which someone else's change gainsays the decision. */
function guardedFields(decision: Decision): FollowedField[] {
  if (decision.kind === 'accept' || decision.kind === 'unassign') return ['assignee'];
  if (decision.kind === 'duplicate' || decision.kind === 'reopen') return ['resolution'];
  return Object.keys(wantedFields(decision)) as FollowedField[];
}

function holds(state: BugState, field: FollowedField, value: string, conventions: Conventions): boolean {
  const held = state[field] ?? '';
  return field === 'assignee' ? isSamePerson(held, value, conventions) : isSameValue(field, held, value);
}

/** Whether a list holds the members that a decision adds, and lacks those it removes, at a stage. */
function listShows(decision: Decision, bug: BugRecord, changes: Change[], conventions: Conventions): boolean | null {
  const edited = (field: string, side: 'added' | 'removed'): string[] =>
    changes.flatMap((change) => (change.field === field ? labelsOf({ labels: change[side] }) : []));
  const isToday = changes.length === 0;
  if (decision.kind === 'cc' || decision.kind === 'uncc') {
    const has = (logins: string[]): boolean => logins.some((login) => isSamePerson(login, decision.login, conventions));
    if (isToday) return bug.cc !== null && has(bug.cc) === (decision.kind === 'cc');
    return has(edited('cc', decision.kind === 'cc' ? 'added' : 'removed'));
  }
  if (decision.kind !== 'labels') return null;
  const within = (labels: string[]) => (label: string) =>
    labels.some((each) => each.toLowerCase() === label.toLowerCase());
  const { add, remove } = decision;
  if (isToday) return bug.labels !== null && add.every(within(labelsOf(bug))) && !remove.some(within(labelsOf(bug)));
  return add.every(within(edited('keywords', 'added'))) && remove.every(within(edited('keywords', 'removed')));
}

/** Whether a state of the bug is as the decision wants it. */
export function stateShows(decision: Decision, state: BugState, conventions: Conventions): boolean {
  const { meaning, isAccepted, isHeld } = conventions;
  const wanted = Object.entries(wantedFields(decision)) as [FollowedField, string][];
  const holdsAll = wanted.length > 0 && wanted.every(([field, value]) => holds(state, field, value, conventions));
  switch (decision.kind) {
    case 'accept':
      return isAccepted(state.status);
    case 'unassign':
      return !isHeld(state);
    case 'reopen':
      return meaning.isOpen(state);
    case 'duplicate':
      return holdsAll && !meaning.isOpen(state);
    case 'close': {
      // Some workflows close with a status alone.
      const outcome = meaning.outcomeOf({ status: null, resolution: decision.resolution });
      const isSameOutcome = !state.resolution && outcome !== 'unknown' && meaning.outcomeOf(state) === outcome;
      return !meaning.isOpen(state) && (holdsAll || isSameOutcome);
    }
    default:
      return holdsAll;
  }
}

/** The comment that a question or a remark became, and the first reply by the person who was asked. */
export function exchangeOn(
  decision: Decision,
  sighting: Sighting,
  bug: BugRecord,
  conventions: Conventions,
): { posted?: Comment; reply?: Comment } {
  const text = commentFor(decision, conventions.nameOf);
  if (text === null || decision.kind === 'close') return {};
  const posted = commentsPerhapsSince(bug, sighting).find((comment) => carriesText(comment.text, text));
  const asked = decision.kind === 'ask' ? decision.login : decision.kind === 'needinfo' ? bug.reporter : null;
  const later = posted ? bug.comments.slice(bug.comments.indexOf(posted) + 1) : commentsSince(bug, sighting);
  return { posted, reply: later.find(({ author }) => asked && isSamePerson(author, asked, conventions)) };
}

/** What the tracker has made of a decision since its basis; null while it still waits. */
export function judge(
  decision: Decision,
  sighting: Sighting,
  bug: BugRecord,
  conventions: Conventions,
  isLive = false,
): Verdict | null {
  const { basis } = sighting;
  const { meaning, nameOf } = conventions;
  const verdict = (
    state: Verdict['state'],
    author: string | null,
    detail = '',
    shown: Basis | null = null,
  ): Verdict => ({ state, author, detail, shown });
  const { posted, reply } = exchangeOn(decision, sighting, bug, conventions);
  if (posted) return verdict('applied', posted.author, '', { ...basisOf(bug), changedAt: posted.at });
  if (stateShows(decision, basis, conventions)) return verdict('applied', null, '', basis);

  const stages = stagesSince(bug, sighting, isLive);
  const isCoAssignee =
    decision.kind === 'assign' && bug.coAssignees?.some((login) => isSamePerson(login, decision.login, conventions));
  const shows = ({ state, changes }: Stage): boolean =>
    listShows(decision, bug, changes, conventions) ??
    (stateShows(decision, state, conventions) || (state === bug && Boolean(isCoAssignee)));
  const applied = stages.find(shows);
  if (applied) return verdict('applied', applied.author, '', basisAt(bug, applied));

  const closes = decision.kind === 'close' || decision.kind === 'duplicate';
  const closing = stages.find((stage, n) => {
    const before = stages[n - 1]?.state ?? basis;
    return meaning.isOpen(before) && (!meaning.isOpen(stage.state) || (closes && wasClosedBetween(before, stage)));
  });
  if (closing) {
    const how = meaning.isOpen(closing.state) ? '' : ` as ${closing.state.resolution || closing.state.status}`;
    return verdict('overtaken', closing.author, `The bug was closed${how} first.`);
  }
  if (reply) return verdict('overtaken', reply.author, `${nameOf(reply.author ?? '')} wrote before it was sent.`);

  for (const { state, author } of stages) {
    const field = guardedFields(decision).find((each) => {
      const before = basis[each];
      return before !== null && state[each] !== null && !holds(state, each, before, conventions);
    });
    if (field) {
      const detail = `The tracker has since set the ${field} to ${state[field] || 'nothing'}.`;
      return verdict(meaning.isOpen(bug) ? 'conflict' : 'overtaken', author, detail);
    }
  }
  return null;
}
