import { z } from 'zod';
import { preferencesSchema } from '../../shared/queue';
import { RANKING_SETTINGS } from './ranking-settings';
import type { Database } from './sqlite';
import { TRACKER_SETTINGS } from './tracker-settings';

/** A value that is absent or unreadable falls back to its default. */
const SETTINGS = {
  ...RANKING_SETTINGS,
  ...TRACKER_SETTINGS,
  /** Counts every write, so that any process can tell when its caches are stale. */
  revision: z.int().catch(0),
  /** The revision at which what the models read last changed. */
  historyRevision: z.int().catch(0),
  /** The revision at which the lead last said something of people, rules or components. */
  teamRevision: z.int().catch(0),
  /** The revision of the last import. */
  mirrorRevision: z.int().catch(0),
  lastActivity: z.number().nullable().catch(null),
  bugCount: z.int().catch(0),
  preferences: preferencesSchema.catch(preferencesSchema.parse({})),
  /** Bugs changed after this time, on the tracker's clock, belong to the current meeting. */
  meetingMark: z.number().nullable().catch(null),
  /** When the last meeting was finished, on this computer's clock. */
  lastMeetingEnd: z.number().catch(0),
  /** The values that the mirror's bugs use, to offer as choices. */
  fieldValues: z.record(z.string(), z.array(z.string())).catch({}),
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

/** Changes one setting as a write of its own. */
export function saveSetting<Name extends keyof Settings>(db: Database, name: Name, value: Settings[Name]): void {
  write(db, () => setSetting(db, name, value));
}
