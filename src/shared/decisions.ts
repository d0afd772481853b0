import { z } from 'zod';
import type { BugFields } from './records';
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

/** A decision replaces the one in its slot. A bug has one outcome, and the edits stand beside it. */
export function slotOf(decision: Decision): string {
  if (decision.kind === 'cc') return `cc ${decision.login}`;
  return ['move', 'priority', 'milestone'].includes(decision.kind) ? decision.kind : 'outcome';
}

const text = z.string().nullable();

/** The bug as it stood when the lead decided, to tell later what the tracker has changed. */
export const basisSchema = z.object({
  assignee: text,
  status: text,
  resolution: text,
  product: text,
  component: text,
  priority: text,
  milestone: text,
  changedAt: z.number().nullable(),
  comments: z.number(),
});

export type Basis = z.infer<typeof basisSchema>;

export function basisOf(bug: BugFields & { comments: unknown[] }): Basis {
  return basisSchema.parse({ ...bug, comments: bug.comments.length });
}

/**
 * `pending`: the tracker does not show it yet. `settled`: it does, or nothing is asked of it.
 * `conflict`: the tracker went another way. `returned`: the bug needs triage again.
 */
export type Standing = 'pending' | 'settled' | 'conflict' | 'snoozed' | 'returned';

export interface DecisionView {
  /** Names this decision for good, in any copy of the project. */
  origin: string;
  bug: string;
  decision: Decision;
  basis: Basis;
  author: string;
  at: number;
  standing: Standing;
  /** What the tracker did, for a conflict. */
  conflict: string | null;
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

/** `sending` outlives a send only if the answer was lost; the next send finds out what happened. */
export interface Delivery {
  state: 'sending' | 'sent' | 'conflict' | 'failed';
  detail: string;
}

export interface OutboxItem {
  origin: string;
  bug: string;
  summary: string;
  action: string;
  /** The text that would be posted, if any. */
  comment: string | null;
  delivery: Delivery | null;
}

/** A bug that the lead has given to someone, which the tracker does not show as fixed. */
export interface Assignment {
  id: string;
  login: string;
  at: number;
}
