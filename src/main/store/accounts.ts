import type { Account, AccountKind } from '../../shared/records';
import type { Database } from './sqlite';
import { isTouched } from './touched';

export interface StoredAccount extends Account {
  lastActive: number | null;
  guessedKind: AccountKind;
  guessReason: string | null;
  guessedAliasOf: string | null;
}

export function saveNames(db: Database, names: Iterable<[string, string]>): void {
  const save = db.prepare(
    'insert into account (login, name) values (?, ?) on conflict do update set name = excluded.name',
  );
  for (const [login, name] of names) save.run(login, name);
}

export function readAccounts(db: Database): StoredAccount[] {
  return db.prepare<[], StoredAccount>('select * from account').all();
}

/** Brings the touched accounts' counts up to date with the mirror. */
export function recountAccounts(db: Database, touched: string | null): void {
  db.prepare(
    `update account set assigned = 0, reported = 0, commented = 0, lastActive = null where ${isTouched('login')}`,
  ).run({ touched });
  for (const [count, table, column, time] of [
    ['assigned', 'bug', 'assignee', "iif(upper(resolution) in ('FIXED', 'DONE'), resolvedAt, null)"],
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
