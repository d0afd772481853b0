import type { BugFields } from '../../shared/records';
import { BY_INDEX } from './mirror';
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

/** By id, when each of the bugs that changed at or after a time last did. */
export function changedSince(db: Database, time: number): Map<string, number> {
  const select = `select id, changedAt from bug where ${BY_INDEX} and changedAt >= ?`;
  return new Map(db.prepare<[number], [string, number]>(select).raw().all(time));
}
