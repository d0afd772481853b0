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
  /** Files that could not be read. A sync reads none. */
  failed?: number;
  /** Bugs in the project afterwards. */
  total: number;
  /** Decided bugs that the tracker does not reflect, and those where it went another way. */
  unapplied: number;
  conflicts: number;
  /** Bugs that the import brought back to triage. */
  returned: number;
  warnings: string[];
}

export interface LastImport extends Pick<MirrorChanges, 'added' | 'updated'> {
  at: number;
}

export interface UpdateSummary extends Pick<ImportSummary, 'returned' | 'conflicts' | 'unapplied'> {
  needsTriage: number;
  /** The models that were retrained. */
  trained: string[];
}

export function importHeadline({
  bugs,
  added,
  updated,
  closed,
  reopened,
  skipped,
  returned,
  unapplied,
  conflicts,
}: ImportSummary): string {
  const counts = {
    new: added,
    updated,
    closed,
    reopened,
    'back in triage': returned,
    skipped,
    'decided but never applied': unapplied,
    'in conflict with a decision': conflicts,
  };
  const parts = Object.entries(counts).flatMap(([label, count]) =>
    count > 0 ? `${count.toLocaleString('en')} ${label}` : [],
  );
  return `Read ${counted(bugs, 'bug')}: ${[...(added + updated === 0 ? ['nothing has changed'] : []), ...parts].join(', ')}`;
}
