/** The fields whose course Whofix follows, each with its name in a `Change`. */
export const FOLLOWED_FIELDS = {
  status: 'status',
  resolution: 'resolution',
  duplicateOf: 'dupe_of',
  assignee: 'assigned_to',
  product: 'product',
  component: 'component',
  priority: 'priority',
  severity: 'severity',
  milestone: 'target_milestone',
} as const;

export type FollowedField = keyof typeof FOLLOWED_FIELDS;

export const FOLLOWED = Object.keys(FOLLOWED_FIELDS) as FollowedField[];

/** Null means that nothing has said. */
export type BugState = Record<FollowedField, string | null>;

/** What earlier imports showed of a bug, by which a stale export is known when its dates cannot tell. */
export interface BugPast {
  states: (BugState & { changedAt: number | null })[];
  /** Digests of replaced texts. */
  texts: string[];
}

export const NO_PAST: BugPast = { states: [], texts: [] };

export function stateOf(bug: BugState): BugState {
  const { status, resolution, duplicateOf, assignee, product, component, priority, severity, milestone } = bug;
  return { status, resolution, duplicateOf, assignee, product, component, priority, severity, milestone };
}
