import { chmodSync, constants, copyFileSync, existsSync, mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { basename, join } from 'node:path';
import { messageOf, UserError } from '../../shared/errors';
import { APPLICATION_ID, formatOf, MIGRATIONS, migrate } from './migrations';
import { connect, type Database } from './sqlite';

function checkIdentity(db: Database, name: string, mayCreate: boolean): void {
  if (mayCreate && db.pragma('page_count', { simple: true }) === 0) return;
  if (db.pragma('application_id', { simple: true }) !== APPLICATION_ID) {
    throw new UserError(`${name} is not a Whofix project.`);
  }
  if (formatOf(db) > MIGRATIONS.length) {
    throw new UserError(`${name} was made by a newer Whofix; update Whofix to open it.`);
  }
}

/** Opens a project at the current format. A file that is anything else is refused untouched. */
export function openProjectFile(path: string, { mayCreate }: { mayCreate: boolean }): Database {
  if (!mayCreate && !existsSync(path)) throw new UserError(`There is no project at ${path}; an import creates one.`);
  let db: Database | undefined;
  try {
    db = connect(path);
    db.pragma('trusted_schema = off');
    checkIdentity(db, basename(path), mayCreate);
    db.pragma('page_size = 16384');
    migrate(db);
    db.pragma('journal_mode = wal');
    db.pragma('synchronous = full');
    db.pragma('journal_size_limit = 16000000');
    return db;
  } catch (error) {
    db?.close();
    if (error instanceof UserError) throw error;
    if ((error as { code?: string }).code === 'SQLITE_NOTADB')
      throw new UserError(`${basename(path)} is not a Whofix project.`);
    throw new UserError(`${basename(path)} could not be opened: ${messageOf(error)}.`);
  }
}

/** Reads a copy of someone else's project, so that the file itself is neither locked nor migrated. */
export function readOtherProject<Value>(path: string, read: (db: Database) => Value): Value {
  if (!existsSync(path)) throw new UserError(`There is no project at ${path}.`);
  const folder = mkdtempSync(join(tmpdir(), 'whofix-merge-'));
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
