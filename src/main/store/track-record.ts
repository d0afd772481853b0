import { componentKey } from '../../shared/history';
import type { Grade, Step, StepKind } from '../../shared/steps';
import type { Forecast } from '../../shared/suggestions';
import { getSetting } from './settings';
import type { Database } from './sqlite';

export interface FirstForecast {
  id: string;
  kind: StepKind;
  grade: Grade;
  probability: number;
  /** A login, an original's id or a component's key; empty for the other kinds. */
  answer: string;
  at: number;
  /** The mirror's last activity at the time. */
  asOf: number;
}

function answerOf(step: Step): string {
  if (step.kind === 'move') return componentKey(step);
  return step.kind === 'assign' ? step.login : step.kind === 'duplicate' ? step.id : '';
}

/** Keeps those that are a bug's first while it needs triage. */
export function keepFirstForecasts(db: Database, forecasts: Pick<Forecast, 'id' | 'next'>[]): void {
  const keep = db.prepare(
    `insert or ignore into first_forecast select key, ?, ?, ?, ?, ?, ?
     from bug join place on place.bug = key where id = ? and place = 'triage'`,
  );
  const [at, asOf] = [Date.now(), getSetting(db, 'lastActivity') ?? Date.now()];
  for (const { id, next } of forecasts) keep.run(next.kind, next.grade, next.probability, answerOf(next), at, asOf, id);
}

export function firstForecasts(db: Database): FirstForecast[] {
  return db
    .prepare<[], FirstForecast>(
      'select id, kind, grade, probability, answer, at, asOf from first_forecast cross join bug on key = first_forecast.bug',
    )
    .all();
}
