import type { Basis } from '../../shared/lifecycle';
import { labelsOf } from '../../shared/records';
import { rankOfUrgency } from '../../shared/urgency';

const ALARMING_LABEL = /regress|crash|security|data.?loss|blocker|critical|urgent|\bp[01]\b/i;

type Urgency = Pick<Basis, 'severity' | 'priority' | 'labels'>;

/** Whether a bug's severity or priority has risen, or it has gained a label that says as much. */
export function hasWorsened(before: Urgency, after: Urgency): boolean {
  const hasRisen = (field: 'severity' | 'priority'): boolean =>
    before[field] !== null && rankOfUrgency(after[field]) < rankOfUrgency(before[field]);
  const gained = before.labels === null ? [] : labelsOf(after).filter((label) => !labelsOf(before).includes(label));
  return hasRisen('severity') || hasRisen('priority') || gained.some((label) => ALARMING_LABEL.test(label));
}
