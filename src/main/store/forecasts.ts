import type { Forecast } from '../../shared/suggestions';
import type { Database } from './sqlite';

/**
 * The open bugs whose forecasts are due, those that need triage first and the last changed first: the first `always`,
 * and any other whose forecast is missing, was made before `since`, or is of an earlier state of the bug.
 */
export function idsToForecast(db: Database, always: number, since: number): string[] {
  const select = `select id from (
      select id, row_number() over (order by place.place is not 'triage', coalesce(bug.changedAt, createdAt) desc) as rank,
        madeAt is null or madeAt < :since or bugChangedAt is not bug.changedAt as isStale
      from bug left join place on place.bug = key left join forecast on forecast.bug = key
      where isOpen = 1 and summary is not null)
    where rank <= :always or isStale order by rank`;
  return db.prepare<[object], string>(select).pluck().all({ always, since });
}

export function saveForecasts(db: Database, forecasts: Forecast[], madeAt: number): void {
  const insert = db.prepare(
    `replace into forecast select key, :kind, :grade, :probability, :step, :login, :fixed, null, :madeAt, changedAt
     from bug where id = :id`,
  );
  const clear = db.prepare('delete from forecast_candidate where bug = (select key from bug where id = ?)');
  const insertCandidate = db.prepare('insert into forecast_candidate select key, ?, ? from bug where id = ?');
  for (const { id, next, fate, candidates } of forecasts) {
    const { kind, grade, probability } = next;
    const login = 'login' in next ? next.login : null;
    // No bug's text is copied here, where it would outlive an edit.
    const step = JSON.stringify(next.kind === 'duplicate' ? { ...next, summary: '' } : next);
    insert.run({ id, kind, grade, probability, login, step, madeAt, fixed: fate.fixed });
    clear.run(id);
    for (const candidate of candidates) insertCandidate.run(candidate.login, candidate.probability, id);
  }
}

/** Drops closed bugs' forecasts, and gives each proposed duplicate, and the bug that it leads back to, that bug's id. */
export function tidyForecasts(db: Database): void {
  for (const table of ['forecast', 'forecast_candidate'])
    db.exec(`delete from ${table} where not exists (select 1 from bug where key = ${table}.bug and isOpen)`);
  const select = "select id, step ->> 'id' from forecast cross join bug on key = forecast.bug where kind = 'duplicate'";
  const originals = new Map(db.prepare<[], [string, string]>(select).raw().all());
  db.exec('update forecast set duplicateGroup = null where duplicateGroup is not null');
  const group = db.prepare('update forecast set duplicateGroup = ? where bug = (select key from bug where id = ?)');
  for (const member of new Set([...originals].flat())) {
    const chain = new Set([member]);
    for (const id of chain) chain.add(originals.get(id) ?? id);
    group.run([...chain].pop(), member);
  }
}

/** Everyone whom some open bug's forecast names. */
export function suggestedLogins(db: Database): string[] {
  const select = 'select login from forecast_candidate union select login from forecast where login is not null';
  return db.prepare<[], string>(select).pluck().all();
}
