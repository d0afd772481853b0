import { z } from 'zod';
import { meetingStartSchema, preferencesSchema } from '../../shared/queue';
import { RANKING_SETTINGS } from './ranking-settings';
import { type Database, prepared } from './sqlite';
import { TRACKER_SETTINGS } from './tracker-settings';

/** What it takes to put the project back as it was before the last import. */
const lastImportSchema = z.object({
  at: z.number(),
  added: z.int(),
  updated: z.int(),
  lastKey: z.int(),
  lastMove: z.int(),
  settings: z.record(z.string(), z.string().nullable()),
});

/** One preference that cannot be read, or one entry in a list, costs only itself. */
function readableParts(stored: unknown): unknown {
  const parts = Object.entries(preferencesSchema.shape).map(([name, schema]) => {
    const value = Object(stored)[name];
    const isSound = (each: unknown): boolean => schema.safeParse(each).success;
    const kept = Array.isArray(value) ? value.filter((entry) => isSound([entry])) : value;
    return [name, isSound(kept) ? kept : undefined];
  });
  return Object.fromEntries(parts);
}

/** A value that is absent or unreadable falls back to its default. */
const SETTINGS = {
  ...RANKING_SETTINGS,
  ...TRACKER_SETTINGS,
  /** Counts every write, so that any process can tell when its caches are stale. */
  revision: z.int().catch(0),
  /** The revision at which what the models read last changed. */
  historyRevision: z.int().catch(0),
  historyStamp: z.string().nullable().catch(null),
  historySteps: z.array(z.object({ from: z.string(), to: z.string(), ids: z.array(z.string()) })).catch([]),
  /** The revision at which the lead last said something of people, rules or components. */
  teamRevision: z.int().catch(0),
  /** The revision of the last import. */
  mirrorRevision: z.int().catch(0),
  lastActivity: z.number().nullable().catch(null),
  bugCount: z.int().catch(0),
  preferences: z.preprocess(readableParts, preferencesSchema),
  /** Where the first meeting in the journal began. */
  firstMeeting: meetingStartSchema.nullable().catch(null),
  /** The tracker's time, and the project's revision, at the first import. */
  followedSince: z.object({ time: z.number(), revision: z.int() }).nullable().catch(null),
  /** A digest of the rules by which the bugs were last placed. */
  placingRules: z.string().catch(''),
  /** The default assignees, by component, with which they were. */
  placingDefaults: z.array(z.tuple([z.string(), z.string()])).catch([]),
  lastImport: lastImportSchema.nullable().catch(null),
  /** A migration has left work that only the whole core can do. */
  needsUpgrade: z.boolean().catch(false),
  /** The values that the mirror's bugs use, to offer as choices. */
  fieldValues: z.record(z.string(), z.array(z.string())).catch({}),
  isSample: z.boolean().catch(false),
};

type Settings = { [Name in keyof typeof SETTINGS]: z.infer<(typeof SETTINGS)[Name]> };

export function getSetting<Name extends keyof Settings>(db: Database, name: Name): Settings[Name] {
  const text = prepared<string>(db, 'select value from setting where name = ? and json_valid(value)').pluck().get(name);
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
