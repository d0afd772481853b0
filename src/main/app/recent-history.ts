// Keeps what is worked out from the recent history in step with it, by reading only the bugs that have changed.
import { buildHistory, type ReadHistory, type Reading } from '../history/build-history';
import { fixersOf } from '../history/fixers';
import { bugsChangedSince } from '../store/history-log';
import { readMirroredBugs } from '../store/history-rows';
import { getSetting } from '../store/settings';
import type { Project } from './project';
import { commitsByPeople } from './ranking/commits';

/** A smaller history is read whole about as fast as a file is. */
const FEWEST_BUGS_KEPT = 1000;
const MOST_CHANGED_SHARE = 0.1;
/** Every start applies the changes since the file was written, so it is written again after this many. */
const MOST_UNSAVED = 200;

/** A value, and the history that it was worked out from. */
export interface Derived<Value> {
  version: string;
  reading: Reading;
  size: number;
  /** How many bugs have changed since it was stored. */
  unsaved: number;
  value: Value;
}

/** The bugs that changed since, as a history of their own. Null if others may read differently too. */
export function changesSince(project: Project, { version, reading, size }: Derived<unknown>): ReadHistory | null {
  const { db } = project;
  const ids = bugsChangedSince(db, version);
  if (!ids || size < FEWEST_BUGS_KEPT || ids.length > MOST_CHANGED_SHARE * size) return null;
  const directory = project.directory();
  for (const [login, person] of reading.people) if (person !== directory.personIn(login)) return null;
  const mirror = readMirroredBugs(db, ids);
  const lacksFixer = mirror.some((bug) => bug.outcome === 'fixed' && fixersOf(bug, directory.personIn).length === 0);
  const commits = lacksFixer ? commitsByPeople(db, directory) : [];
  const changes = buildHistory(mirror, directory, getSetting(db, 'lastActivity'), commits, reading);
  return changes.reading.isDated ? changes : null;
}

/** `earlier` is given if `history` holds only the changes since. `store` is given null for a value too small to keep. */
export function derivedFrom<Value>(
  history: ReadHistory,
  version: string,
  value: Value,
  earlier: Derived<unknown> | undefined,
  store: (derived: Derived<Value> | null) => void,
): Derived<Value> {
  const { bugs, reading } = history;
  const unsaved = earlier ? earlier.unsaved + bugs.length : Number.POSITIVE_INFINITY;
  const derived = { version, reading, size: earlier?.size ?? bugs.length, unsaved, value };
  if (unsaved <= MOST_UNSAVED) return derived;
  derived.unsaved = 0;
  store(derived.size < FEWEST_BUGS_KEPT ? null : derived);
  return derived;
}
