import { noteHistoryChange } from '../../store/history-log';
import { getSetting, setSetting } from '../../store/settings';
import type { Database } from '../../store/sqlite';
import { everyBug } from '../../store/touched';
import { refreshGuesses } from './guesses';
import { rereadBugs } from './meaning';

/**
 * Gives every stored bug the meaning that the tracker's words have now: after the lead has corrected one, and in a
 * file from before meanings were stored. It runs inside a write.
 */
export function reread(db: Database): void {
  rereadBugs(db, new Map(), true);
  refreshGuesses(db, everyBug(db));
  setSetting(db, 'mirrorRevision', getSetting(db, 'revision'));
  noteHistoryChange(db);
}
