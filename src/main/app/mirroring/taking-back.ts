import { UserError } from '../../../shared/errors';
import type { LastImport } from '../../../shared/imports';
import { BugWriter } from '../../store/bug-writer';
import { followRenamedBug } from '../../store/journal';
import {
  dropBugsAfter,
  earlierBugs,
  forgetLastImport,
  rawSettings,
  restoreAccounts,
  restoreSettings,
} from '../../store/last-import';
import { idOfKey } from '../../store/mirror';
import { dropMirrorMovesAfter, lastMoveId } from '../../store/moves';
import { addToIndex, removeFromIndex } from '../../store/search-index';
import { getSetting, setSetting, write } from '../../store/settings';
import type { Database } from '../../store/sqlite';
import { TRACKER_SETTINGS } from '../../store/tracker-settings';
import type { Project } from '../project';
import { advance } from '../triage/lifecycle';
import { meaningOf } from './meaning';
import { reread } from './rereading';

/** Call it in an import's write, before anything has changed. The import before it can then no longer be taken back. */
export function beginImport(db: Database, lastKey: number): void {
  forgetLastImport(db);
  setSetting(db, 'lastImport', {
    at: Date.now(),
    added: 0,
    updated: 0,
    lastKey,
    lastMove: lastMoveId(db),
    settings: rawSettings(db, [...Object.keys(TRACKER_SETTINGS), 'followedSince']),
  });
}

export function lastImport({ db }: Project): LastImport | null {
  const last = getSetting(db, 'lastImport');
  return last && { at: last.at, added: last.added, updated: last.updated };
}

/** Puts back all that the last import or sync changed, but for the text that it removed. Decisions stay. */
export function takeBackImport(project: Project): LastImport {
  const { db } = project;
  return write(db, () => {
    const [last, summary] = [getSetting(db, 'lastImport'), lastImport(project)];
    if (!last || !summary) throw new UserError('There is no import to take back; only the last one can be.');
    dropBugsAfter(db, last.lastKey, (bugs) => removeFromIndex(db, bugs));
    const [bugs, restored] = [new BugWriter(db), 'bug where key in (select bug from earlier_bug)'];
    removeFromIndex(db, restored);
    for (const earlier of earlierBugs(db)) {
      const id = idOfKey(db, earlier.key);
      if (id && id !== earlier.record.id) followRenamedBug(db, id, earlier.record.id);
      bugs.put(earlier, meaningOf(project).read(earlier.record), false);
    }
    addToIndex(db, restored);
    if (last.lastKey === 0) db.exec("delete from account; delete from setting where name = 'firstMeeting'");
    restoreAccounts(db);
    restoreSettings(db, last.settings);
    dropMirrorMovesAfter(db, last.lastMove);
    forgetLastImport(db);
    reread(db);
    advance(project, { ids: null });
    return summary;
  });
}
