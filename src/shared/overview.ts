import type { Decision } from './decisions';
import type { Place } from './team';

/** A count of bugs. Its key names them to `overviewBugs`. */
export interface Figure {
  key: string;
  count: number;
}

export const SINCE_MEETING = {
  new: 'New',
  returned: 'Returned',
  closed: 'Closed',
  unapplied: 'Decided, never applied',
} as const;

export const ATTENTION = {
  severe: 'Severe, with no owner',
  overdue: 'Past the time limit for triage',
  unanswered: 'Asked, and never answered',
  inactive: 'Held by someone absent or silent',
  conflicts: 'In conflict with a decision',
} as const;

export type AttentionKind = keyof typeof ATTENTION;

export interface Week {
  /** It is the seven days up to this time. */
  end: number;
  filed: Figure;
  closed: Figure;
  /** At its end. This and the next are null where the mirror has no history of the week. */
  untriaged: Figure | null;
  /** The bugs that first got an owner, a decision or a resolution, and the median days that they had waited. */
  triaged: (Figure & { days: number | null }) | null;
}

export interface Surge extends Figure {
  kind: 'component' | 'words';
  /** The component, or the words that the reports share. */
  name: string;
  /** Such reports in a usual week. */
  usual: number;
}

export interface Overview {
  /** The mirror's last activity, which the weeks and the time limit count back from. */
  asOf: number | null;
  lastMeetingAt: number | null;
  /** On the tracker's clock, where "since" begins. */
  since: number;
  sinceMeeting: Record<keyof typeof SINCE_MEETING, Figure>;
  untriaged: Figure;
  /** Oldest first, and none from before the first bug. */
  weeks: Week[];
  attention: Record<AttentionKind, Figure>;
  triageDays: number;
  surges: Surge[];
}

/** The part of the overview that rests on the team's recent fixes. */
export interface TeamRisks {
  /** The count is of all their open bugs, and the load of those that are not stale. */
  overCapacity: (Figure & { name: string; load: number; capacity: number })[];
  /** The count is of the component's open bugs. */
  soleOwners: (Figure & Place & { name: string; share: number })[];
}

export const REPORT_FORMATS = ['html', 'markdown', 'json'] as const;
export type ReportFormat = (typeof REPORT_FORMATS)[number];

export const CLEAN_UPS = {
  duplicates: 'Likely duplicates',
  committed: 'Seem fixed by a commit',
  unanswered: 'Long unanswered',
  orphaned: 'Held by people who left',
  hopeless: 'Old, with almost no chance of a fix',
} as const;

export type CleanUpKind = keyof typeof CLEAN_UPS;

export interface CleanUpItem {
  id: string;
  summary: string;
  /** Why it is offered. */
  evidence: string;
  decision: Decision;
  /** The decision in words. */
  action: string;
}

export interface CleanUpBatch {
  kind: CleanUpKind;
  /** More than the items, where the batch was cut to a length that can be read. */
  total: number;
  items: CleanUpItem[];
}
