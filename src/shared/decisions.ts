import { z } from 'zod';
import { calendarDay } from './time';
import { placeName } from './wording';

const name = z.string().trim().min(1).max(300);
const note = z.string().trim().max(20_000);

export const decisionSchema = z.discriminatedUnion('kind', [
  z.object({ kind: z.literal('assign'), login: name }),
  z.object({ kind: z.literal('keep') }),
  z.object({ kind: z.literal('unassigned') }),
  z.object({ kind: z.literal('ask'), login: name }),
  z.object({ kind: z.literal('needinfo'), text: note.min(1) }),
  z.object({ kind: z.literal('duplicate'), of: name }),
  z.object({ kind: z.literal('close'), resolution: name, text: note.optional() }),
  /** New activity always wakes a bug; `until` wakes it sooner if there is none. */
  z.object({ kind: z.literal('snooze'), until: z.number().nullable() }),
  z.object({ kind: z.literal('cc'), login: name }),
  z.object({ kind: z.literal('move'), product: z.string().max(300), component: name }),
  z.object({ kind: z.literal('priority'), value: name }),
  z.object({ kind: z.literal('milestone'), value: name }),
  z.object({ kind: z.literal('severity'), value: name }),
  z.object({ kind: z.literal('labels'), add: z.array(name).default([]), remove: z.array(name).default([]) }),
  z.object({ kind: z.literal('comment'), text: note.min(1) }),
  /** For the leads alone: it is never sent or exported. */
  z.object({ kind: z.literal('note'), text: note.min(1) }),
  /** The default assignee takes the bug on. */
  z.object({ kind: z.literal('accept') }),
  // These three reverse a decision that the tracker already shows.
  z.object({ kind: z.literal('unassign') }),
  z.object({ kind: z.literal('reopen') }),
  z.object({ kind: z.literal('uncc'), login: name }),
]);

export type Decision = z.infer<typeof decisionSchema>;

type Kind = Decision['kind'];

export const DECISION_KINDS = decisionSchema.options.map(({ shape }) => shape.kind.value);

const among =
  (...kinds: Kind[]) =>
  ({ kind }: Decision): boolean =>
    kinds.includes(kind);

export const isQuestion = among('needinfo', 'ask');
export const givesOwner = among('assign', 'keep', 'accept');
/** A bug has one of these. A question or an edit stands beside it. */
export const isOutcome = among(
  'assign',
  'keep',
  'accept',
  'unassigned',
  'duplicate',
  'close',
  'snooze',
  'unassign',
  'reopen',
);
/** The others ask nothing of the tracker. */
export const isForTracker = (decision: Decision): boolean => !among('keep', 'unassigned', 'snooze', 'note')(decision);

/** A decision replaces the one in its slot. */
export function slotOf(decision: Decision): string {
  if (decision.kind === 'cc' || decision.kind === 'uncc') return `cc ${decision.login}`;
  if (decision.kind === 'labels') return `label ${[...decision.add, ...decision.remove].join(', ')}`;
  if (decision.kind === 'comment' || decision.kind === 'note') return `${decision.kind} ${decision.text}`;
  return isOutcome(decision) ? 'outcome' : isQuestion(decision) ? 'question' : decision.kind;
}

/** Whether a bug can have only one of the two. A question goes with an owner, but not with a close or a snooze. */
export function areRivals(a: Decision, b: Decision): boolean {
  const excludesQuestion = (decision: Decision): boolean => isOutcome(decision) && !givesOwner(decision);
  return slotOf(a) === slotOf(b) || (isQuestion(a) && excludesQuestion(b)) || (isQuestion(b) && excludesQuestion(a));
}

/** The text that a decision posts, if any. */
export function commentFor(decision: Decision, nameOf: (login: string) => string): string | null {
  if (decision.kind === 'ask') return `${nameOf(decision.login)}, could you take a look at this?`;
  return 'text' in decision && decision.kind !== 'note' ? decision.text || null : null;
}

export function describeDecision(decision: Decision, nameOf: (login: string) => string = (login) => login): string {
  switch (decision.kind) {
    case 'assign':
      return `Assign to ${nameOf(decision.login)}`;
    case 'keep':
      return 'Keep the owner';
    case 'unassigned':
      return 'Leave unassigned';
    case 'ask':
      return `Ask ${nameOf(decision.login)}`;
    case 'needinfo':
      return 'Needs information';
    case 'duplicate':
      return `Duplicate of ${decision.of}`;
    case 'close':
      return `Close as ${decision.resolution}`;
    case 'snooze':
      return `Snooze until ${decision.until === null ? 'new activity' : calendarDay(decision.until)}`;
    case 'cc':
      return `CC ${nameOf(decision.login)}`;
    case 'move':
      return `Move to ${placeName(decision)}`;
    case 'labels':
      return [
        ...decision.add.map((label) => `Add the label ${label}`),
        ...decision.remove.map((label) => `Remove the label ${label}`),
      ].join('; ');
    case 'comment':
      return 'Comment';
    case 'note':
      return 'Private note';
    case 'accept':
      return 'Accept for its owner';
    case 'unassign':
      return 'Take it from its owner';
    case 'reopen':
      return 'Reopen';
    case 'uncc':
      return `Take ${nameOf(decision.login)} off the CC list`;
    case 'priority':
    case 'milestone':
    case 'severity':
      return `Set ${decision.kind} to ${decision.value}`;
  }
}

/** A bug that the lead has given to someone, which the tracker does not show as fixed. */
export interface Assignment {
  id: string;
  login: string;
  at: number;
}
