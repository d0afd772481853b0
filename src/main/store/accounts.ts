import type { Account, AccountFacts, AccountKind } from '../../shared/records';
import type { Database } from './sqlite';
import { isTouched } from './touched';

export interface StoredAccount extends Account {
  lastActive: number | null;
  guessedKind: AccountKind;
  guessReason: string | null;
  guessedAliasOf: string | null;
  statedKind: AccountKind | null;
  stableId: string | null;
  isDeactivated: number | null;
  statedAt: number | null;
}

export interface AccountNews extends AccountFacts {
  name?: string;
  /** The time of the newest change in the export that said so. */
  statedAt?: number;
}

/** An export that is older than the last to name an account only fills in what is missing. */
export function saveAccountNews(db: Database, news: Map<string, AccountNews>): void {
  const isOlder = 'excluded.statedAt < statedAt';
  const updates = ['name', 'statedKind', 'stableId', 'isDeactivated', 'statedAt'].map(
    (column) => `${column} = coalesce(iif(${isOlder}, ${column}, null), excluded.${column}, ${column})`,
  );
  const save = db.prepare(
    `insert into account (login, name, statedKind, stableId, isDeactivated, statedAt) values (?, ?, ?, ?, ?, ?)
     on conflict do update set ${updates}`,
  );
  for (const [login, { name, kind, stableId, isDeactivated, statedAt }] of news)
    save.run(login, name, kind, stableId, isDeactivated === undefined ? null : Number(isDeactivated), statedAt);
}

/** Whether saving would change any account, though no bug has changed. */
export function isNewsTo(accounts: Map<string, StoredAccount>, news: Map<string, AccountNews>): boolean {
  return [...news].some(([login, { name, stableId, isDeactivated, statedAt }]) => {
    const known = accounts.get(login);
    if (!known) return true;
    const differs =
      (name ?? known.name) !== known.name ||
      (stableId ?? known.stableId) !== known.stableId ||
      (isDeactivated ?? known.isDeactivated === 1) !== (known.isDeactivated === 1);
    return differs && (statedAt ?? Number.POSITIVE_INFINITY) >= (known.statedAt ?? 0);
  });
}

/** The few that bear on who is who: all but plain people who have only reported or commented. */
export function readNotableAccounts(db: Database): StoredAccount[] {
  return db
    .prepare<[], StoredAccount>(
      `select * from account
       where assigned > 0 or guessedKind <> 'person' or guessedAliasOf is not null or isDeactivated or stableId <> login`,
    )
    .all();
}

export function accountLookup(db: Database): (login: string) => StoredAccount | undefined {
  const select = db.prepare<[string], StoredAccount>('select * from account where login = ?');
  return (login) => select.get(login);
}

export function readAccounts(db: Database): StoredAccount[] {
  return db.prepare<[], StoredAccount>('select * from account').all();
}

const FIX_TIME = "iif(outcome = 'fixed', resolvedAt, null)";
const HOLDINGS = `select assignee as who, ${FIX_TIME} as at from bug`;
const SHARES = ['coAssignees', 'fixedBy'].map(
  (list) => `select value, ${FIX_TIME} from bug, json_each(${list}) where ${list} <> '[]' and value is not assignee`,
);

/** Brings the touched accounts' counts up to date with the mirror. Counting shared bugs takes two more scans. */
export function recountAccounts(db: Database, touched: string | null, withShares: boolean): void {
  db.prepare(
    `update account set assigned = 0, reported = 0, commented = 0, lastActive = null where ${isTouched('login')}`,
  ).run({ touched });
  const holdings = `(${[HOLDINGS, ...(withShares ? SHARES : [])].join(' union all ')})`;
  for (const [count, table, column, time] of [
    ['assigned', holdings, 'who', 'at'],
    ['reported', 'bug', 'reporter', 'createdAt'],
    ['commented', 'comment', 'author', 'at'],
  ]) {
    db.prepare(
      `insert into account (login, ${count}, lastActive)
       select ${column}, count(*), max(${time}) from ${table} where ${column} <> '' and ${isTouched(column)} group by 1
       on conflict do update set ${count} = excluded.${count},
         lastActive = coalesce(max(lastActive, excluded.lastActive), lastActive, excluded.lastActive)`,
    ).run({ touched });
  }
}

export function saveAccountGuesses(
  db: Database,
  kinds: { login: string; kind: AccountKind; reason: string }[],
  aliases: Map<string, string>,
): void {
  db.exec(
    "update account set guessedKind = 'person', guessReason = null, guessedAliasOf = null where coalesce(guessReason, guessedAliasOf) is not null",
  );
  const saveKind = db.prepare('update account set guessedKind = :kind, guessReason = :reason where login = :login');
  for (const guess of kinds) saveKind.run(guess);
  const saveAlias = db.prepare('update account set guessedAliasOf = ? where login = ?');
  for (const [login, aliasOf] of aliases) saveAlias.run(aliasOf, login);
}
