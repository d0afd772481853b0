import { renameSync, rmSync } from 'node:fs';
import { basename, resolve } from 'node:path';
import { UserError } from '../../shared/errors';
import type { History } from '../../shared/history';
import { PROJECT_EXTENSION } from '../../shared/project-extension';
import type { BugRecord } from '../../shared/records';
import { calendarDay } from '../../shared/time';
import type { ReadHistory } from '../history/build-history';
import { backUp, backupPath } from '../store/backup';
import { BugTable } from '../store/bug-table';
import { openProjectFile } from '../store/project-file';
import { getSetting } from '../store/settings';
import type { Database } from '../store/sqlite';
import type { Host } from './host';
import { readHistory } from './read-history';
import { isKnownSound, noteSound } from './sound-files';
import { Directory } from './team/directory';

export function projectName(path: string): string {
  return basename(path, PROJECT_EXTENSION);
}

export function noSuchBug(id: string): UserError {
  return new UserError(`This project has no bug ${id}.`);
}

/** An open project file, and what has been worked out from it. */
export class Project {
  readonly db: Database;
  private readonly closer = new AbortController();
  /** Aborted when the project closes. */
  readonly closing: AbortSignal = this.closer.signal;
  private readonly cache = new Map<string, { version: string; value: unknown }>();

  constructor(
    readonly path: string,
    readonly host: Host,
    /** Whose name goes into the log. */
    readonly profile: { name: string },
    options: { mayCreate: boolean },
  ) {
    this.db = openProjectFile(path, { ...options, isKnownSound: isKnownSound(host.dataFolder, path) });
  }

  get historyRevision(): number {
    return getSetting(this.db, 'historyRevision');
  }

  /** Keeps a value until `version` changes, as it does when any process writes what the value rests on. */
  cached<Value>(name: string, version: string, create: (stale?: Value) => Value): Value {
    const held = this.cache.get(name);
    if (held?.version === version) return held.value as Value;
    this.cache.delete(name);
    const value = create(held?.value as Value | undefined);
    this.cache.set(name, { version, value });
    return value;
  }

  directory(): Directory {
    const version = `${getSetting(this.db, 'mirrorRevision')} ${getSetting(this.db, 'teamRevision')}`;
    return this.cached('directory', version, () => new Directory(this.db));
  }

  bug(id: string): BugRecord {
    const record = this.cached('bugs', '', () => new BugTable(this.db)).get(id)?.record;
    if (!record || record.summary === null) throw noSuchBug(id);
    return record;
  }

  /** All of it, which only the papers' models and evaluations need. */
  history(): History {
    return readHistory(this.db, this.directory(), false);
  }

  recentHistory(): ReadHistory {
    return this.cached('history', String(this.historyRevision), () => readHistory(this.db, this.directory(), true));
  }

  /** By default beside the project, under today's date. */
  backUp(path: string = backupPath(this.path, `backup ${calendarDay(Date.now())}`)): { path: string } {
    backUp(this.db, resolve(path));
    return { path: resolve(path) };
  }

  close(): void {
    this.closer.abort();
    this.db.close();
    noteSound(this.host.dataFolder, this.path);
  }

  /** Gives where the file now is: the system may refuse to move one that another program is reading. */
  closeAndMove(path: string): string {
    this.db.close();
    try {
      renameSync(this.path, path);
    } catch {
      return this.path;
    }
    noteSound(this.host.dataFolder, path);
    return path;
  }

  /** For a project that was created for an import which then failed. */
  closeAndDelete(): void {
    this.db.close();
    rmSync(this.path, { force: true });
  }
}
