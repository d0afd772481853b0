import { isDeepStrictEqual } from 'node:util';
import type { SyncPass, SyncState } from '../../../shared/sync';
import { DAY, MINUTE } from '../../../shared/time';
import type { Connection } from '../../trackers/tracker';

/** The next pass starts this much earlier than it strictly needs to, for edits still being committed or indexed. */
const OVERLAP = 5 * MINUTE;
const YEAR = 365.25 * DAY;

type Source = Pick<SyncState, 'url' | 'products' | 'years'>;

/** Goes on from the last sync if that covered all that is wanted now, and otherwise starts from nothing. */
export function stateFor(wanted: Source, last: SyncState | null): SyncState {
  const reach = ({ years }: Source): number => years ?? Number.POSITIVE_INFINITY;
  const isCovered =
    last?.url === wanted.url && isDeepStrictEqual(last.products, wanted.products) && reach(wanted) <= reach(last);
  if (!isCovered) return { ...wanted, cursors: {}, pass: null, strays: [] };
  return { ...last, ...wanted, pass: wanted.years === last.years ? last.pass : null };
}

/** The time before which no change is wanted. */
export function horizonOf({ years }: Source, { serverTime }: Connection): number | null {
  return years === null ? null : serverTime - years * YEAR;
}

/**
 * The pass that was interrupted, or a new one. An account that has not synced before gets a full pass, since it may
 * see older bugs that others could not. Any account's pass has covered what a stranger sees.
 */
export function passFor(state: SyncState, connection: Connection): SyncPass {
  const { account, serverTime } = connection;
  if (state.pass?.account === account) return state.pass;
  const covered = Object.entries(state.cursors).flatMap(([whose, time]) =>
    whose === account || account === '' ? time : [],
  );
  const since = covered.length > 0 ? Math.max(...covered) : horizonOf(state, connection);
  return { account, since, position: null, startedAt: serverTime };
}

export function afterPass(state: SyncState, { account, startedAt }: SyncPass): SyncState {
  return { ...state, cursors: { ...state.cursors, [account]: startedAt - OVERLAP }, pass: null };
}
