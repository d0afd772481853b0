import { type BugFields, labelsOf } from './records';

/** The usual names of severities and priorities, in lower case, from the most urgent down. */
const URGENCY_LEVELS = [
  ['p0', 'immediate', 'showstopper'],
  ['blocker', 's1', 'p1', 'highest', 'urgent'],
  ['critical', 's2', 'crash', 'grave'],
  ['major', 'p2', 'high'],
  ['normal', 's3', 'p3', 'medium'],
  ['minor', 's4', 'p4', 'low'],
  ['trivial', 'p5', 'lowest'],
  ['enhancement', 'wishlist'],
];

/** A name that is blank or unknown counts as normal. */
const NORMAL_URGENCY = 4;

/** This level and those above it are severe. */
export const LEAST_SEVERE = 2;

/** Lower is more urgent. */
export function rankOfUrgency(name: string | null): number {
  const level = URGENCY_LEVELS.findIndex((names) => names.includes(name?.toLowerCase() ?? ''));
  return level < 0 ? NORMAL_URGENCY : level;
}
const ALARMING_LABEL = /regress|crash|security|data.?loss|blocker|critical|urgent|\bp[01]\b/i;

type Urgency = Pick<BugFields, 'severity' | 'priority' | 'labels'>;

/** Jira has a priority where Bugzilla has a severity, and GitHub has only labels. Lower is more urgent. */
export function urgencyOf(bug: Urgency): number {
  const rank = rankOfUrgency(bug.severity ?? bug.priority);
  return labelsOf(bug).some((label) => ALARMING_LABEL.test(label)) && bug.severity === null
    ? Math.min(rank, LEAST_SEVERE)
    : rank;
}

export function isSevere(bug: Urgency): boolean {
  return urgencyOf(bug) <= LEAST_SEVERE;
}

/** Whether a bug's severity or priority has risen, or it has gained a label that says as much. */
export function hasWorsened(before: Urgency, after: Urgency): boolean {
  const hasRisen = (field: 'severity' | 'priority'): boolean =>
    before[field] !== null && rankOfUrgency(after[field]) < rankOfUrgency(before[field]);
  const gained = before.labels === null ? [] : labelsOf(after).filter((label) => !labelsOf(before).includes(label));
  return hasRisen('severity') || hasRisen('priority') || gained.some((label) => ALARMING_LABEL.test(label));
}
