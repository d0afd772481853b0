import { z } from 'zod';
import { MODEL_NAMES } from '../../shared/ranking';
import type { Database } from './sqlite';

/** A value that is absent or unreadable falls back to its default. */
const SETTINGS = {
  /** Counts every write, so that any process can tell when its caches are stale. */
  revision: z.int().catch(0),
  /** The revision at which what the models read last changed. */
  historyRevision: z.int().catch(0),
  /** The revision of the last import. */
  mirrorRevision: z.int().catch(0),
  trackerUrl: z
    .url({ protocol: /^https?$/ })
    .nullable()
    .catch(null),
  lastActivity: z.number().nullable().catch(null),
  bugCount: z.int().catch(0),
  chosenModel: z.enum(MODEL_NAMES).nullable().catch(null),
  isSample: z.boolean().catch(false),
};

type Settings = { [Name in keyof typeof SETTINGS]: z.infer<(typeof SETTINGS)[Name]> };

export function getSetting<Name extends keyof Settings>(db: Database, name: Name): Settings[Name] {
  const text = db.prepare<[string], string>('select value from setting where name = ?').pluck().get(name);
  return SETTINGS[name].parse(text && JSON.parse(text)) as Settings[Name];
}

export function setSetting<Name extends keyof Settings>(db: Database, name: Name, value: Settings[Name]): void {
  db.prepare('insert or replace into setting values (?, ?)').run(name, JSON.stringify(value));
}

/** Runs one atomic change to the project, and gives it the new revision. */
export function write<Value>(db: Database, change: (revision: number) => Value): Value {
  return db
    .transaction(() => {
      const revision = getSetting(db, 'revision') + 1;
      setSetting(db, 'revision', revision);
      return change(revision);
    })
    .immediate();
}

/** A change that alters what the models read. */
export function writeHistory<Value>(db: Database, change: (revision: number) => Value): Value {
  return write(db, (revision) => {
    const value = change(revision);
    setSetting(db, 'historyRevision', revision);
    return value;
  });
}
