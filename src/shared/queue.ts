import { z } from 'zod';
import { type BugPlace, PLACE_REASONS, type PlaceReason } from './lifecycle';
import type { BugFields } from './records';
import { GRADES, type Grade, type GradedStep, STEP_KINDS, type StepKind } from './steps';

export const QUEUE_VIEWS = {
  meeting: 'This meeting',
  backlog: 'Backlog',
  untriaged: 'All untriaged',
  waiting: 'Waiting',
  snoozed: 'Snoozed',
  parked: 'Parked',
  decided: 'Decided',
  conflicts: 'Conflicts',
  inactive: 'Held by someone inactive',
  open: 'All open',
  all: 'All bugs',
} as const;

export const QUEUE_ORDERS = {
  important: 'Severe or likely to be fixed',
  step: 'Grouped by next step',
  newest: 'Newest first',
  oldest: 'Oldest first',
  changed: 'Recently changed',
  severity: 'Most severe',
  confidence: 'Most confident',
  waited: 'Longest waiting',
} as const;

export type QueueView = keyof typeof QUEUE_VIEWS;
export type QueueOrder = keyof typeof QUEUE_ORDERS;

/** A bug passes if it has any of the values. */
const anyOf = z.array(z.string()).optional();

export const queueQuerySchema = z.object({
  view: z.enum(Object.keys(QUEUE_VIEWS) as QueueView[]),
  order: z.enum(Object.keys(QUEUE_ORDERS) as QueueOrder[]).default('newest'),
  search: z.string().max(500).default(''),

  ids: anyOf,
  products: anyOf,
  components: anyOf,
  severities: anyOf,
  priorities: anyOf,
  milestones: anyOf,
  types: anyOf,
  labels: anyOf,
  reporters: anyOf,
  holders: anyOf,
  reasons: z.array(z.enum(Object.keys(PLACE_REASONS) as PlaceReason[])).optional(),
  steps: z.array(z.enum(Object.keys(STEP_KINDS) as StepKind[])).optional(),
  grades: z.array(z.enum(Object.keys(GRADES) as Grade[])).optional(),
  isSevere: z.boolean().optional(),
  /** It has been in its place since before this time. */
  waitingBefore: z.number().optional(),
  /** Filed at most this long before the mirror's last activity. */
  maxAgeDays: z.number().positive().optional(),

  suits: z.string().optional(),
});

export type QueueQuery = z.infer<typeof queueQuerySchema>;

/** How the lead works. These stay in their own copy of the project, and are not merged. */
export const preferencesSchema = z.object({
  /** The lead's own products; none means all. Null until they have been asked. */
  products: z.array(z.string()).nullable().default(null),
  /** A bug in one of these statuses is untriaged whoever holds it. */
  untriagedStatuses: z.array(z.string()).default([]),
  /** In these statuses a default assignee has accepted the bug. */
  acceptedStatuses: z.array(z.string()).default(['ASSIGNED', 'IN_PROGRESS', 'IN PROGRESS']),
  /** A bug held by one of these accounts is untriaged, as if by a placeholder. */
  untriagedAccounts: z.array(z.string()).default([]),
  /** A bug should be triaged within this many days. */
  triageDays: z.int().min(1).max(365).default(7),
  /** A question with no answer for this many days returns to triage. */
  answerDays: z.int().min(1).max(365).default(14),
  targetPrecision: z.number().min(0.3).max(0.99).default(0.75),
  savedViews: z.array(z.object({ name: z.string().trim().min(1), query: queueQuerySchema })).default([]),
  savedReplies: z
    .array(z.string().trim().min(1))
    .default([
      'Could you give the steps to reproduce this?',
      'Which version and operating system is this on?',
      'Could you attach a log or a small example that shows it?',
      'Does this still happen in the latest release?',
    ]),
});

export type Preferences = z.infer<typeof preferencesSchema>;

export interface QueueRow
  extends Pick<BugFields, 'id' | 'summary' | 'product' | 'component' | 'severity' | 'resolution' | 'createdAt'> {
  /** In words. */
  decisions: string[];
  place: BugPlace;
  reason: PlaceReason;
  since: number | null;
  holder: string | null;
  holderName: string | null;
  /** When its oldest open question or unapplied decision was made. */
  waitingSince: number | null;
  /** The tracker has gone another way than a decision. */
  hasConflict: boolean;
  /** Two leads disagree. */
  isDisputed: boolean;
  /** Null until the queue has been ranked. */
  next: GradedStep | null;
  duplicateGroup: string | null;
}

export const meetingStartSchema = z.object({
  /** Bugs changed after this time, on the tracker's clock, belong to the meeting. */
  mark: z.number(),
  /** The project's revision, and the journal's last step, as it began. */
  revision: z.int(),
  step: z.int(),
  /** The mirror's last key at the end of the meeting before it. */
  lastKey: z.int().optional(),
  /** When the meeting before it was finished, on this computer's clock. */
  lastEndedAt: z.number().nullable(),
});

export type MeetingStart = z.infer<typeof meetingStartSchema>;
