import type { BugFields } from '../../shared/records';
import type { Database } from './sqlite';

export type OpenBug = Pick<BugFields, 'id' | 'stableId' | 'product' | 'changedAt'> & { isRestricted: number | null };

/** The open bugs, with what a sync needs to look each one up again. */
export function openBugsToCheck(db: Database): OpenBug[] {
  return db
    .prepare<[], OpenBug>(
      'select id, stableId, product, changedAt, isRestricted from bug where isOpen = 1 and summary is not null',
    )
    .all();
}
