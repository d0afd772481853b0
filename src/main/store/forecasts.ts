import type { Forecast } from '../../shared/suggestions';
import type { Database } from './sqlite';

export function replaceForecasts(db: Database, forecasts: Forecast[]): void {
  db.exec('delete from forecast; delete from forecast_candidate');
  const insert = db.prepare(
    `insert into forecast select key, :kind, :grade, :probability, :step, :login, :fixed, :duplicateGroup
     from bug where id = :id`,
  );
  const insertCandidate = db.prepare('insert into forecast_candidate select key, ?, ? from bug where id = ?');
  for (const { id, next, fate, duplicateGroup, candidates } of forecasts) {
    const { kind, grade, probability } = next;
    const login = 'login' in next ? next.login : null;
    insert.run({ id, kind, grade, probability, login, duplicateGroup, fixed: fate.fixed, step: JSON.stringify(next) });
    for (const candidate of candidates) insertCandidate.run(candidate.login, candidate.probability, id);
  }
}

/** Everyone whom some open bug's forecast names. */
export function suggestedLogins(db: Database): string[] {
  const select = 'select login from forecast_candidate union select login from forecast where login is not null';
  return db.prepare<[], string>(select).pluck().all();
}
