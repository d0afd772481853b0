import type { ModelData, ModelName, TrainedModel, TrainingSummary } from '../../shared/models';
import { write } from './settings';
import type { Database } from './sqlite';

export interface StoredModel {
  /** The project's revision when the model was saved, and when its training read the project. */
  revision: number;
  learntFrom: number;
  version: number;
  summary: TrainingSummary;
}

export function saveModel(db: Database, { summary, version, data }: TrainedModel, learntFrom: number): void {
  write(db, (revision) => {
    db.prepare('delete from model where name = ?').run(summary.model);
    const texts = [summary, data.settings].map((value) => JSON.stringify(value));
    db.prepare('insert into model values (?, ?, ?, ?, ?, ?)').run(
      summary.model,
      revision,
      version,
      ...texts,
      learntFrom,
    );
    for (const [name, values] of Object.entries(data.arrays)) {
      const bytes = Buffer.from(values.buffer, values.byteOffset, values.byteLength);
      db.prepare('insert into model_array values (?, ?, ?)').run(summary.model, name, bytes);
    }
  });
}

export function findModel(db: Database, name: ModelName): StoredModel | undefined {
  const row = db
    .prepare<[string], Omit<StoredModel, 'summary'> & { summary: string }>(
      'select revision, learntFrom, version, summary from model where name = ?',
    )
    .get(name);
  return row && { ...row, summary: JSON.parse(row.summary) };
}

export function storedVersions(db: Database): Map<string, number> {
  return new Map(db.prepare<[], [string, number]>('select name, version from model').raw().all());
}

export function readModelData(db: Database, name: ModelName): ModelData {
  return db.transaction(() => {
    const settings = db.prepare<[string], string>('select settings from model where name = ?').pluck().get(name);
    const rows = db
      .prepare<[string], { name: string; bytes: Buffer }>('select name, bytes from model_array where model = ?')
      .all(name);
    return {
      settings: JSON.parse(settings ?? 'null'),
      // Copied, because a blob's bytes need not be aligned for floats.
      arrays: Object.fromEntries(rows.map((row) => [row.name, new Float32Array(new Uint8Array(row.bytes).buffer)])),
    };
  })();
}
