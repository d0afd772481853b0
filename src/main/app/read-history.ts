import { GONE_AFTER } from '../../ml/active-people';
import { horizonOf, MOST_BUGS } from '../../ml/text/corpus';
import { buildHistory, type ReadHistory } from '../history/build-history';
import { newestFilings, readMirror } from '../store/history-rows';
import { getSetting } from '../store/settings';
import type { Database } from '../store/sqlite';
import { commitsByPeople } from './ranking/commits';
import type { Directory } from './team/directory';

/** The recent part is as much as Fusion consults, and at least a year, so that it is no longer on a larger tracker. */
export function readHistory(db: Database, directory: Directory, isRecent: boolean): ReadHistory {
  const lastActivity = getSetting(db, 'lastActivity');
  const since = isRecent
    ? Math.min((lastActivity ?? 0) - GONE_AFTER, horizonOf(newestFilings(db, MOST_BUGS)))
    : Number.NEGATIVE_INFINITY;
  return buildHistory(
    readMirror(db, since),
    directory,
    lastActivity,
    commitsByPeople(db, directory, since - GONE_AFTER),
  );
}
