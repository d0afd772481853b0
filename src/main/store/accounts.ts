import type { Account, AccountKind } from '../../shared/records';
import type { AccountView } from '../../shared/views';
import type { Database } from './sqlite';

export function saveNames(db: Database, names: Iterable<[string, string]>): void {
  const save = db.prepare(
    'insert into account (login, name) values (?, ?) on conflict do update set name = excluded.name',
  );
  for (const [login, name] of names) save.run(login, name);
}

/** Brings every account's counts up to date with the mirror, and returns the accounts. */
export function recountAccounts(db: Database): Account[] {
  db.exec('update account set assigned = 0, reported = 0, commented = 0');
  for (const [count, table, column] of [
    ['assigned', 'bug', 'assignee'],
    ['reported', 'bug', 'reporter'],
    ['commented', 'comment', 'author'],
  ]) {
    db.exec(
      `insert into account (login, ${count}) select ${column}, count(*) from ${table} where ${column} <> '' group by 1
       on conflict do update set ${count} = excluded.${count}`,
    );
  }
  return db.prepare<[], Account>('select login, name, assigned, reported, commented from account').all();
}

export function saveKindGuesses(db: Database, guesses: { login: string; kind: AccountKind; reason: string }[]): void {
  db.exec("update account set guessedKind = 'person', guessReason = null where guessedKind <> 'person'");
  const save = db.prepare('update account set guessedKind = :kind, guessReason = :reason where login = :login');
  for (const guess of guesses) save.run(guess);
}

export function chooseKind(db: Database, login: string, kind: AccountKind): boolean {
  return db.prepare('update account set chosenKind = ? where login = ?').run(kind, login).changes > 0;
}

/** Those who could be mistaken for a developer, or for no developer: the busiest first. */
export function listAccounts(db: Database): AccountView[] {
  return db
    .prepare<[], AccountView>(
      `select login, name, assigned, reported, commented, kind, guessedKind, guessReason from account
       where assigned > 0 or commented >= 20 or guessedKind <> 'person' or chosenKind is not null
       order by assigned desc, commented desc, login`,
    )
    .all();
}

export function nonPeople(db: Database): string[] {
  return db.prepare<[], string>("select login from account where kind <> 'person'").pluck().all();
}

/** Gives an account's display name, or its login where it has none. */
export function nameLookup(db: Database): (login: string) => string {
  const select = db.prepare<[string], string | null>('select name from account where login = ?').pluck();
  return (login) => select.get(login) ?? login;
}
