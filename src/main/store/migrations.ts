import { getOrCreate } from '../../shared/collections';
import { FORMAT_1 } from './formats/1';
import { LIFECYCLE_CHANGES } from './formats/2-lifecycle';
import { MEANING_CHANGES } from './formats/2-meaning';
import { MIRROR_CHANGES } from './formats/2-mirror';
import { MODEL_CHANGES } from './formats/2-models';
import { OVERSIGHT_CHANGES } from './formats/2-oversight';
import { connect, type Database } from './sqlite';

/** "WHFX", in the header of every project file. */
export const APPLICATION_ID = 0x57484658;

/** Step n makes format n + 1. A released step is never edited; a change is a new step. */
export const MIGRATIONS: string[] = [
  FORMAT_1,
  [MEANING_CHANGES, MIRROR_CHANGES, LIFECYCLE_CHANGES, MODEL_CHANGES, OVERSIGHT_CHANGES].join('\n'),
];

export function formatOf(db: Database): number {
  return db.pragma('user_version', { simple: true }) as number;
}

/** Applies the missing steps, all or none. */
export function migrate(db: Database, steps: string[] = MIGRATIONS): void {
  if (formatOf(db) >= steps.length) return;
  db.transaction(() => {
    for (const step of steps.slice(formatOf(db))) db.exec(step);
    db.pragma(`application_id = ${APPLICATION_ID}`);
    db.pragma(`user_version = ${steps.length}`);
  }).immediate();
}

type Schema = { table: string; sql: string }[];

/** Tables come before their indexes. The full-text index's own tables are left out, because SQLite words them as it likes. */
export function schemaOf(db: Database): Schema {
  return db
    .prepare<[], Schema[number]>(
      `select tbl_name as "table", sql from sqlite_schema
       where sql is not null and not (type = 'table' and name glob 'bug_text_*') order by type desc`,
    )
    .all();
}

const schemas = new Map<string, Schema>();

export function schemaAfter(steps: string[]): Schema {
  return getOrCreate(schemas, steps.join(), () => {
    const model = connect(':memory:');
    migrate(model, steps);
    const schema = schemaOf(model);
    model.close();
    return schema;
  });
}
