import type { Database } from './sqlite';

export function replaceForecasts(db: Database, forecasts: { id: string; login: string; probability: number }[]): void {
  db.exec('delete from forecast');
  const insert = db.prepare('insert into forecast select key, :login, :probability from bug where id = :id');
  for (const forecast of forecasts) insert.run(forecast);
}
