import { z } from 'zod';
import { type Decision, decisionSchema } from './decisions';

const text = z.string().nullable().default(null);
const number = z.number().nullable().default(null);

/** The bug as it stood at some moment, to tell later what the tracker has changed. */
export const basisSchema = z.object({
  status: text,
  resolution: text,
  duplicateOf: text,
  assignee: text,
  product: text,
  component: text,
  priority: text,
  severity: text,
  milestone: text,
  labels: text,
  changedAt: number,
  /** The date of the last change that the mirror had observed between two exports. */
  observedAt: number,
  comments: z.number(),
  /** False after an export that holds no comments, and whose times may lack a zone. */
  hasThread: z.boolean().default(false),
  /** How many bugs were duplicates of it. */
  duplicates: number,
  /** What the lead knew of its holder. */
  absence: z.enum(['gone', 'inactive']).nullable().default(null),
});

export type Basis = z.infer<typeof basisSchema>;

/** A decision as the journal holds it. */
export const decisionFactSchema = z.object({ decision: decisionSchema, basis: basisSchema });

/** `sending` and `failed` are attempts, after which a decision still waits. `restored` follows `withdrawn`. */
export const MOVES = [
  'waiting',
  'sending',
  'failed',
  'applied',
  'conflict',
  'overtaken',
  'withdrawn',
  'restored',
] as const;

/** One event in a decision's life. */
export interface Move {
  state: (typeof MOVES)[number];
  at: number;
  actor: 'lead' | 'rule' | 'tracker';
  /** The lead's name, or the login of whoever changed the tracker, if known. */
  author: string | null;
  detail: string;
  /** The bug as the tracker then showed it. */
  shown: Basis | null;
}

/** `recorded` is for a decision that asks nothing of the tracker. */
export type DecisionState = 'waiting' | 'applied' | 'conflict' | 'overtaken' | 'withdrawn' | 'recorded';

export interface DecisionView {
  /** Names this decision for good, in any copy of the project. */
  origin: string;
  bug: string;
  decision: Decision;
  basis: Basis;
  author: string;
  at: number;
  /** False once it is withdrawn, undone or replaced. One that was applied stays `applied`. */
  isInForce: boolean;
  state: DecisionState;
  /** The move that settled its state: the one that applied it, or else the last but for withdrawals. */
  progress: Move;
  moves: Move[];
}

export interface OutboxItem {
  origin: string;
  bug: string;
  summary: string;
  action: string;
  /** The text that would be posted, if any. */
  comment: string | null;
  decidedAt: number;
  /** `sending` outlives a send only if the answer was lost. The last three are seen only in a send's result. */
  state: 'waiting' | 'sending' | 'failed' | 'conflict' | 'sent' | 'overtaken' | 'withdrawn';
  detail: string;
  /** Two leads disagree, so it is held back. */
  isDisputed: boolean;
}

/** A decision that was taken back, though the tracker has it or may have it. */
export interface AlreadySent {
  bug: string;
  /** A whole sentence. */
  notice: string;
  /** The decision that would put the tracker back; null for a comment, which cannot be unsaid. */
  reverse: Decision | null;
}

export const BUG_PLACES = {
  triage: 'Needs triage',
  waiting: 'Waiting',
  parked: 'Parked',
  owned: 'Owned',
  closed: 'Closed',
} as const;

export type BugPlace = keyof typeof BUG_PLACES;

/** Why a bug has come back to triage. */
export const RETURN_REASONS = {
  reopened: 'Reopened',
  handedBack: 'Handed back',
  answered: 'Answered',
  unanswered: 'No answer',
  woke: 'Woke',
  worse: 'Got worse',
  duplicates: 'Gained duplicates',
  holderGone: 'Its holder is gone',
} as const;

export const PLACE_REASONS = {
  new: 'New',
  ...RETURN_REASONS,
  question: 'Waiting for an answer',
  snoozed: 'Snoozed',
  unapplied: 'Not in the tracker yet',
  unseen: 'Sent, and not imported yet',
  parked: 'Parked',
  plan: 'A plan',
  held: 'Owned',
  closed: 'Closed',
} as const;

export type PlaceReason = keyof typeof PLACE_REASONS;

export interface Placement {
  place: BugPlace;
  reason: PlaceReason;
  /** When that came about. */
  since: number | null;
  /** The person whom the reason is about, such as whoever handed it back. */
  who: string | null;
  /** When its time runs out. */
  until: number | null;
}
