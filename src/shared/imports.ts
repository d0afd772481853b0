import { counted } from './wording';

export interface MirrorChanges {
  added: number;
  updated: number;
  closed: number;
  reopened: number;
}

export interface ImportSummary extends MirrorChanges {
  /** Bugs read, whether or not they changed the project. */
  bugs: number;
  skipped: number;
  /** Bugs in the project afterwards. */
  total: number;
  /** Decided bugs that the tracker does not reflect, and those where it went another way. */
  unapplied: number;
  conflicts: number;
  warnings: string[];
}

export function importHeadline({
  bugs,
  added,
  updated,
  closed,
  reopened,
  skipped,
  unapplied,
  conflicts,
}: ImportSummary): string {
  const counts = {
    new: added,
    updated,
    closed,
    reopened,
    skipped,
    'decided but never applied': unapplied,
    'in conflict with a decision': conflicts,
  };
  const parts = Object.entries(counts).flatMap(([label, count]) =>
    count > 0 ? `${count.toLocaleString('en')} ${label}` : [],
  );
  return `Read ${counted(bugs, 'bug')}: ${[...(added + updated === 0 ? ['nothing has changed'] : []), ...parts].join(', ')}`;
}
