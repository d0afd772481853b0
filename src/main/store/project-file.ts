import { chmodSync, constants, copyFileSync, existsSync, rmSync } from 'node:fs';
import { basename, join } from 'node:path';
import { UserError } from '../../shared/errors';
import { backUp, backupPath } from './backup';
import { explainFailure } from './failures';
import { APPLICATION_ID, formatOf, MIGRATIONS, migrate, schemaAfter, schemaOf } from './migrations';
import { makeScratchFolder } from './scratch';
import { connect, type Database } from './sqlite';

export interface OpenOptions {
  mayCreate: boolean;
  /** Spares the reading of every page. */
  isKnownSound?: boolean;
  migrations?: string[];
}

/** A trigger, or a view in a table's place, would run a stranger's SQL. Tables and views of the lead's own may stay. */
function hasOwnSchema(db: Database, migrations: string[]): boolean {
  const [wanted, found] = [schemaAfter(migrations.slice(0, formatOf(db))), schemaOf(db).map(({ sql }) => sql)];
  const foreign = "select 1 from sqlite_schema where type = 'trigger' or (type = 'view' and name glob 'bug_text_*')";
  return wanted.every(({ sql }) => found.includes(sql)) && !db.prepare(foreign).get();
}

function inspect(db: Database, name: string, migrations: string[], isKnownSound: boolean): void {
  if (db.pragma('application_id', { simple: true }) !== APPLICATION_ID)
    throw new UserError(`${name} is not a Whofix project.`);
  if (formatOf(db) > migrations.length)
    throw new UserError(`${name} was made by a newer Whofix; update Whofix to open it.`);
  if (!hasOwnSchema(db, migrations))
    throw new UserError(`${name} has tables or triggers that another program has changed, so Whofix will not open it.`);
  if (!isKnownSound && db.pragma('quick_check(1)', { simple: true }) !== 'ok')
    throw Object.assign(new Error(), { code: 'SQLITE_CORRUPT' });
}

/** Opens a project at the current format. A file that is anything else is refused untouched. */
export function openProjectFile(
  path: string,
  { mayCreate, isKnownSound = false, migrations = MIGRATIONS }: OpenOptions,
): Database {
  const absent = new UserError(`There is no project at ${path}; an import creates one.`);
  if (!mayCreate && !existsSync(path)) throw absent;
  let db: Database | undefined;
  try {
    db = connect(path);
    db.pragma('trusted_schema = off');
    db.pragma('synchronous = full');
    // Text that the tracker has removed may be a secret, and must not linger in free pages.
    db.pragma('secure_delete = on');
    const isEmpty = db.pragma('page_count', { simple: true }) === 0;
    if (isEmpty && !mayCreate) throw absent;
    if (isEmpty) db.pragma('page_size = 16384');
    else inspect(db, basename(path), migrations, isKnownSound);
    if (!isEmpty && formatOf(db) < migrations.length) backUp(db, backupPath(path, `format ${formatOf(db)}`));
    migrate(db, migrations);
    db.pragma('journal_mode = wal');
    db.pragma('journal_size_limit = 16000000');
    return db;
  } catch (error) {
    db?.close();
    if (error instanceof UserError) throw error;
    if (Object(error).code === 'SQLITE_NOTADB') throw new UserError(`${basename(path)} is not a Whofix project.`);
    throw new UserError(
      `${basename(path)} cannot be opened: ${explainFailure(error).replace(/^[A-Z]/, (first) => first.toLowerCase())}`,
    );
  }
}

/** Reads a copy of someone else's project, so that the file itself is neither locked nor migrated. */
export function readOtherProject<Value>(path: string, read: (db: Database) => Value): Value {
  if (!existsSync(path)) throw new UserError(`There is no project at ${path}.`);
  const folder = makeScratchFolder();
  const copy = join(folder, basename(path));
  let db: Database | undefined;
  try {
    // If their Whofix is still running, the newest decisions are in the log beside the file.
    for (const suffix of ['', '-wal']) if (existsSync(path + suffix)) writeCopy(path + suffix, copy + suffix);
    db = openProjectFile(copy, { mayCreate: false });
    return read(db);
  } finally {
    db?.close();
    rmSync(folder, { recursive: true, force: true });
  }
}

function writeCopy(from: string, to: string): void {
  copyFileSync(from, to, constants.COPYFILE_FICLONE);
  chmodSync(to, 0o600);
}
