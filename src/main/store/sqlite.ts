import { createRequire } from 'node:module';
import type Sqlite from 'better-sqlite3';

export type Database = Sqlite.Database;
export type Statement<Row = unknown> = Sqlite.Statement<unknown[], Row>;

// better-sqlite3 13 needs Node-API 10, and crashes Node 20 rather than refusing to load.
const DRIVER = Number(process.versions.napi) >= 10 ? 'better-sqlite3' : 'better-sqlite3-node20';

export function connect(path: string, options: Sqlite.Options = {}): Database {
  const Driver: typeof Sqlite = createRequire(import.meta.url)(DRIVER);
  return new Driver(path, { timeout: 30_000, ...options });
}
