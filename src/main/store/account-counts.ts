// How many bugs each account holds, has filed and has commented on, and when it last did any of that.
import { getOrCreate } from '../../shared/collections';
import { getSetting } from './settings';
import type { Database } from './sqlite';

type Counts = Record<'assigned' | 'reported' | 'commented', number> & { lastActive: number | null };
export type AccountCounts = Map<string, Counts>;

const noCounts = (): Counts => ({ assigned: 0, reported: 0, commented: 0, lastActive: null });
const FIX_TIME = "iif(outcome = 'fixed', resolvedAt, null)";

/** Over the bugs whose keys `keys` selects, or all. */
export function countAccounts(db: Database, keys: string | null): AccountCounts {
  // Counting those who share a bug takes two more scans, and only such trackers have any.
  const withShares = getSetting(db, 'vocabulary').usesLabels;
  const among = (key: string): string => (keys ? `${key} in (${keys})` : 'true');
  const shares = ['coAssignees', 'fixedBy'].map(
    (list) => `select value, ${FIX_TIME} from main.bug, json_each(${list})
      where ${among('bug.key')} and ${list} <> '[]' and value is not assignee`,
  );
  const sources = {
    assigned: [`select assignee, ${FIX_TIME} from main.bug where ${among('key')}`, ...(withShares ? shares : [])],
    reported: [`select reporter, createdAt from main.bug where ${among('key')}`],
    commented: [`select author, at from main.comment where ${among('bug')}`],
  };
  const counts: AccountCounts = new Map();
  for (const kind of ['assigned', 'reported', 'commented'] as const) {
    const select = `with act (who, at) as (${sources[kind].join(' union all ')})
      select who, count(*), max(at) from act where who <> '' group by 1`;
    for (const [login, count, at] of db.prepare<[], [string, number, number | null]>(select).raw().all()) {
      const own = getOrCreate(counts, login, noCounts);
      own[kind] = count;
      if (at !== null) own.lastActive = Math.max(at, own.lastActive ?? at);
    }
  }
  return counts;
}

/**
 * Gives the logins whose counts may have changed, or null for all. `touched` spares counting every bug, unless an
 * account's last act has been taken away from it.
 */
export function recountAccounts(
  db: Database,
  touched: { keys: string; accounts: AccountCounts } | null,
): string[] | null {
  const [before, after] = [touched?.accounts ?? new Map<string, Counts>(), countAccounts(db, touched?.keys ?? null)];
  const lastActiveOf = db.prepare<[string], number | null>('select lastActive from account where login = ?').pluck();
  const hasLostLastAct = ([login, { lastActive }]: [string, Counts]): boolean =>
    lastActive !== null && (after.get(login)?.lastActive ?? 0) < lastActive && lastActiveOf.get(login) === lastActive;
  if ([...before].some(hasLostLastAct)) return recountAccounts(db, null);
  if (!touched) db.exec('update account set assigned = 0, reported = 0, commented = 0, lastActive = null');
  const add = db.prepare(
    `insert into account (login, assigned, reported, commented, lastActive) values (?, ?, ?, ?, ?)
     on conflict do update set assigned = assigned + excluded.assigned, reported = reported + excluded.reported,
       commented = commented + excluded.commented,
       lastActive = coalesce(max(lastActive, excluded.lastActive), lastActive, excluded.lastActive)`,
  );
  for (const [login, { assigned, reported, commented }] of before)
    add.run(login, -assigned, -reported, -commented, null);
  for (const [login, { assigned, reported, commented, lastActive }] of after)
    add.run(login, assigned, reported, commented, lastActive);
  return touched && [...before.keys(), ...after.keys()];
}
