import type { Database } from './sqlite';

export interface RunKey {
  historyRevision: number;
  experiment: string;
}

export function readRuns<Run>(db: Database, key: RunKey): Run[] {
  return db
    .prepare<RunKey, string>(
      'select result from run where historyRevision = :historyRevision and experiment = :experiment',
    )
    .pluck()
    .all(key)
    .map((result) => JSON.parse(result));
}

/** Runs on an older history can never be used again, and go. */
export function saveRun(db: Database, { historyRevision, experiment }: RunKey, run: unknown): void {
  db.prepare('delete from run where historyRevision < ?').run(historyRevision);
  db.prepare('insert into run values (?, ?, ?)').run(historyRevision, experiment, JSON.stringify(run));
}
