// What the last import replaced, so that it can be taken back.
import type { BugRecord } from '../../shared/records';
import type { StoredBug } from './bug-table';
import type { Database } from './sqlite';

/** The earlier record, less any text that the later one no longer holds: that may be a secret, and is gone for good. */
function withoutRemovedText(earlier: BugRecord, later: BugRecord): BugRecord {
  const kept = (old: string | null, current: string | null): string | null =>
    old === null || current?.includes(old) ? old : current;
  return {
    ...earlier,
    summary: kept(earlier.summary, later.summary),
    description: kept(earlier.description, later.description),
    comments: earlier.comments.map((comment) => {
      const versions = later.comments.filter(({ at }) => comment.at === null || at === comment.at);
      return versions.some(({ text }) => text.includes(comment.text))
        ? comment
        : { ...comment, text: versions[0]?.text ?? '' };
    }),
  };
}

/** Keeps a bug as it was before the import. A later part of the same import leaves that version in place. */
export function earlierBugKeeper(db: Database): (earlier: StoredBug, later: BugRecord, replaces: boolean) => void {
  const select = db.prepare<[number], string>('select value from earlier_bug where bug = ?').pluck();
  const save = db.prepare('replace into earlier_bug values (?, ?)');
  return (earlier, later, replaces) => {
    const kept = replaces ? undefined : select.get(earlier.key);
    const first: StoredBug = kept ? JSON.parse(kept) : earlier;
    save.run(earlier.key, JSON.stringify({ ...first, record: withoutRemovedText(first.record, later) }));
  };
}

export function earlierBugs(db: Database): StoredBug[] {
  return db
    .prepare<[], string>('select value from earlier_bug')
    .pluck()
    .all()
    .map((value) => JSON.parse(value));
}

const accountColumns = (db: Database): string[] =>
  db.prepare<[], string>("select name from pragma_table_info('account')").pluck().all();

/** Keeps each account that `change` adds or alters as it was, if `isWanted`. Call it inside a write. */
export function keepingEarlierAccounts<Value>(db: Database, isWanted: boolean, change: () => Value): Value {
  if (!isWanted) return change();
  const earlier = `json_object(${accountColumns(db).map((column) => `'${column}', old.${column}`)})`;
  // An upsert would override a trigger's "or ignore".
  const keep = (event: string, value: string): string =>
    `create temp trigger keep_on_${event} after ${event} on main.account
     when not exists (select 1 from earlier_account where login = new.login)
     begin insert into earlier_account values (new.login, ${value}); end;`;
  db.exec(keep('insert', 'null') + keep('update', earlier));
  const value = change();
  db.exec('drop trigger keep_on_insert; drop trigger keep_on_update');
  return value;
}

export function restoreAccounts(db: Database): void {
  const columns = accountColumns(db);
  db.exec('delete from account where login in (select login from earlier_account)');
  db.prepare(
    `insert into account select ${columns.map(() => 'value ->> ?')} from earlier_account where value is not null`,
  ).run(columns);
}

export function forgetLastImport(db: Database): void {
  db.exec("delete from earlier_bug; delete from earlier_account; delete from setting where name = 'lastImport'");
}

/** Removes the bugs past a key, but for those that a send has since read from the tracker itself. */
export function dropBugsAfter(db: Database, lastKey: number, unindex: (bugs: string) => void): void {
  const isDropped = (key: string): string => `${key} > ${lastKey} and ${key} not in (select bug from earlier_bug)`;
  unindex(`bug where ${isDropped('key')}`);
  for (const table of ['comment', 'change', 'place', 'forecast', 'forecast_candidate', 'first_forecast'])
    db.exec(`delete from ${table} where ${isDropped(`${table}.bug`)}`);
  db.exec(`delete from bug where ${isDropped('key')}`);
}

/** Settings as they are stored, with null for those that are absent. */
export function rawSettings(db: Database, names: string[]): Record<string, string | null> {
  const select = db.prepare<[string], string>('select value from setting where name = ?').pluck();
  return Object.fromEntries(names.map((name) => [name, select.get(name) ?? null]));
}

export function restoreSettings(db: Database, settings: Record<string, string | null>): void {
  for (const [name, value] of Object.entries(settings)) {
    if (value === null) db.prepare('delete from setting where name = ?').run(name);
    else db.prepare('replace into setting values (?, ?)').run(name, value);
  }
}
