import type { Account, AccountFacts, AccountKind } from '../../shared/records';
import type { Database } from './sqlite';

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

type JudgedAccount = Account & Pick<StoredAccount, 'statedKind' | 'guessReason'>;
type JudgedRow = [string, string | null, number, number, number, AccountKind | null, string | null];

/** Those who hold bugs, whose kind rests on the others too, and any with these logins; or with null, all. */
export function accountsToJudge(db: Database, logins: string[] | null): JudgedAccount[] {
  return db
    .prepare<[object], JudgedRow>(
      `select login, name, assigned, reported, commented, statedKind, guessReason from account
       where ${logins ? 'assigned > 0 or login in (select value from json_each(:logins))' : 'true'}`,
    )
    .raw()
    .all({ logins: JSON.stringify(logins) })
    .map(([login, name, assigned, reported, commented, statedKind, guessReason]) => ({
      login,
      name,
      assigned,
      reported,
      commented,
      statedKind,
      guessReason,
    }));
}

/** Every account, or none if no two could be joined: that takes stable ids, or both short logins and whole ones. */
export function possibleAliases(
  db: Database,
): Pick<StoredAccount, 'login' | 'name' | 'assigned' | 'stableId' | 'statedAt'>[] {
  const has = (condition: string): boolean =>
    db.prepare(`select 1 from account where ${condition}`).get() !== undefined;
  if (!has('stableId is not null') && !(has("instr(login, '@')") && has("not instr(login, '@')"))) return [];
  return db
    .prepare<[], [string, string | null, number, string | null, number | null]>(
      'select login, name, assigned, stableId, statedAt from account',
    )
    .raw()
    .all()
    .map(([login, name, assigned, stableId, statedAt]) => ({ login, name, assigned, stableId, statedAt }));
}

/** `judged` are the accounts that the kinds were guessed among. */
export function saveAccountGuesses(
  db: Database,
  judged: JudgedAccount[],
  kinds: { login: string; kind: AccountKind; reason: string }[],
  aliases: Map<string, string>,
): void {
  const saveKind = db.prepare('update account set guessedKind = :kind, guessReason = :reason where login = :login');
  for (const { login, guessReason } of judged) if (guessReason) saveKind.run({ login, kind: 'person', reason: null });
  for (const guess of kinds) saveKind.run(guess);
  db.exec('update account set guessedAliasOf = null where guessedAliasOf is not null');
  const saveAlias = db.prepare('update account set guessedAliasOf = ? where login = ?');
  for (const [login, aliasOf] of aliases) saveAlias.run(aliasOf, login);
}
