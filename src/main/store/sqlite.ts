import { createRequire } from 'node:module';
import type Sqlite from 'better-sqlite3';
import { getOrCreate } from '../../shared/collections';
import { UserError } from '../../shared/errors';
import { tokenised } from './tokenised';

export type Database = Sqlite.Database;
export type Statement<Row = unknown> = Sqlite.Statement<unknown[], Row>;

// better-sqlite3 13 needs Node-API 10, and crashes Node 20 rather than refusing to load.
const DRIVER = Number(process.versions.napi) >= 10 ? 'better-sqlite3' : 'better-sqlite3-node20';

function loadDriver(): typeof Sqlite {
  try {
    return createRequire(import.meta.url)(DRIVER);
  } catch {
    throw new UserError(
      'SQLite was not built for this Node; use Node 22.14 or newer, or install again with a C++ compiler.',
    );
  }
}

export function connect(path: string, options: Sqlite.Options = {}): Database {
  return new (loadDriver())(path, { timeout: 30_000, ...options }).function(
    'tokenised',
    { deterministic: true },
    tokenised,
  );
}

const statements = new WeakMap<Database, Map<string, Statement>>();

/** For a statement that runs so often that preparing it would take longer than running it. */
export function prepared<Row>(db: Database, sql: string): Statement<Row> {
  const own = getOrCreate(statements, db, () => new Map());
  return getOrCreate(own, sql, () => db.prepare(sql)) as Statement<Row>;
}

/** The value of a column that holds a list as JSON. */
export const listIn = <Item>(json: string | null): Item[] | null => (json === null ? null : JSON.parse(json));
