import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { MIGRATIONS, schemaAfter } from './migrations';
import { makeScratchFolder } from './scratch';
import { connect, type Database } from './sqlite';

/** Where an import's bugs gather, in an open transaction. */
export interface StagingArea {
  db: Database;
  /** Does `publish` while the project's connection can read the gathered tables under `schema`. */
  lend<Value>(publish: (schema: 'stage' | 'main') => Value): Value;
  discard(): void;
}

/** A scratch database, which leaves the project unlocked meanwhile. */
export function areaBeside(project: Database): StagingArea {
  const folder = makeScratchFolder();
  const path = join(folder, 'stage.db');
  const db = connect(path);
  db.pragma('page_size = 16384');
  db.pragma('synchronous = off');
  // From Whofix's own schema, since the file's may have indexes that another program added.
  for (const { table, sql } of schemaAfter(MIGRATIONS)) if (['bug', 'comment', 'change'].includes(table)) db.exec(sql);
  db.exec('begin');
  return {
    db,
    lend(publish) {
      db.exec('commit');
      project.prepare('attach ? as stage').run(path);
      try {
        return publish('stage');
      } finally {
        project.exec('detach stage');
      }
    },
    discard() {
      db.close();
      rmSync(folder, { recursive: true, force: true });
    },
  };
}

/** An empty project that nothing else is using yet. Each page is then written once, and not three times. */
export function areaWithin(project: Database): StagingArea {
  project.pragma('journal_mode = delete');
  project.exec('begin immediate');
  return {
    db: project,
    lend(publish) {
      const published = publish('main');
      project.exec('commit');
      return published;
    },
    discard() {
      if (project.inTransaction) project.exec('rollback');
      project.pragma('journal_mode = wal');
    },
  };
}
