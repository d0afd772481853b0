// Which bugs each of the latest changes to the history touched, so that what was worked out from it can be updated.
import { randomUUID } from 'node:crypto';
import { sum } from '../../shared/collections';
import { getSetting, setSetting } from './settings';
import type { Database } from './sqlite';

const MOST_IDS = 5000;
const MOST_STEPS = 200;

/** Two copies of a project can reach one revision by different imports, so each change also gets a random stamp. */
export function historyVersion(db: Database): string {
  const stamp = getSetting(db, 'historyStamp') ?? `${getSetting(db, 'bugCount')} ${getSetting(db, 'lastActivity')}`;
  return `${getSetting(db, 'historyRevision')} ${stamp}`;
}

/** Call it inside the write that changes what the models read. Without `ids`, any bug may have changed. */
export function noteHistoryChange(db: Database, ids: string[] | null = null): void {
  const from = historyVersion(db);
  setSetting(db, 'historyRevision', getSetting(db, 'revision'));
  setSetting(db, 'historyStamp', randomUUID());
  const steps = ids
    ? [...getSetting(db, 'historySteps'), { from, to: historyVersion(db), ids }].slice(-MOST_STEPS)
    : [];
  while (sum(steps.map((step) => step.ids.length)) > MOST_IDS) steps.shift();
  setSetting(db, 'historySteps', steps);
}

/** Null if the log does not reach back to that version. */
export function bugsChangedSince(db: Database, version: string): string[] | null {
  const changed = new Set<string>();
  let reached = version;
  for (const { from, to, ids } of getSetting(db, 'historySteps')) {
    if (from !== reached) continue;
    for (const id of ids) changed.add(id);
    reached = to;
  }
  return reached === historyVersion(db) ? [...changed] : null;
}
