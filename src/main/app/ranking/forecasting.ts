import { chunks } from '../../../shared/collections';
import type { Forecast } from '../../../shared/suggestions';
import type { Task } from '../../../shared/task';
import { namedBy } from '../../../shared/team';
import { DAY } from '../../../shared/time';
import { idsToForecast, saveForecasts, tidyForecasts } from '../../store/forecasts';
import { getSetting, setSetting, write } from '../../store/settings';
import { keepFirstForecasts } from '../../store/track-record';
import type { Project } from '../project';
import { defaultModel, rankerVersion, usableModel } from './models';
import { storedReports } from './reports';
import { suggest } from './suggesting';

/** Few enough that the core answers the window between slices. */
const SLICE = 16;
/** So many are stored at a time, and the first so many are made afresh after any change to the history. */
const BATCH = 480;
/** An untouched bug deeper in the backlog keeps its forecast for this long. */
const LONGEST_KEPT = 30 * DAY;
const OPTIONS = { top: 5, explain: false, reporterApart: true };

/** What forecasts rest on. A change of `policy` outdates them all, and one of `evidence` only the pressing ones. */
function sourceOf(project: Project): { policy: string; evidence: string } {
  const { db } = project;
  const [model, directory, clock] = [defaultModel(project), project.directory(), Date.now()];
  const absent = [...directory.facts.keys()].filter((login) => directory.absenceOf(login, clock));
  const turns = directory.rules.map(({ rule }) => namedBy(rule, clock));
  const { targetPrecision } = getSetting(db, 'preferences');
  const defaults = usableModel(project, 'fusion')?.summary.defaults;
  return {
    policy: JSON.stringify([model, defaults, getSetting(db, 'teamRevision'), targetPrecision, absent, turns]),
    evidence: [model, 'fusion' as const].map((name) => rankerVersion(project, name)).join(),
  };
}

export function forecastsAreStale(project: Project): boolean {
  const [stored, { policy, evidence }] = [getSetting(project.db, 'forecastSource'), sourceOf(project)];
  return stored.policy !== policy || stored.evidence !== evidence;
}

/** Answers for the open bugs, so that the queue can filter, group and sort by the next step. */
export async function refreshForecasts(project: Project, task: Task): Promise<null> {
  const { db } = project;
  const [source, started] = [sourceOf(project), Date.now()];
  const isWhole = getSetting(db, 'forecastSource').policy !== source.policy;
  const ids = idsToForecast(db, isWhole ? Number.MAX_SAFE_INTEGER : BATCH, started - LONGEST_KEPT);
  for (const [n, batch] of chunks(ids, BATCH).entries()) {
    const forecasts: Forecast[] = [];
    for (const slice of chunks(batch, SLICE)) {
      await task.report({ stage: 'Open bugs', fraction: (n * BATCH + forecasts.length) / ids.length });
      for (const { id, next, fate, candidates } of await suggest(project, storedReports(project, slice), OPTIONS)) {
        const { reasons: _, ...step } = next;
        forecasts.push({ id, next: step, fate, candidates });
      }
    }
    write(db, () => {
      saveForecasts(db, forecasts, started);
      keepFirstForecasts(db, forecasts);
      tidyForecasts(db);
    });
  }
  write(db, () => {
    tidyForecasts(db);
    setSetting(db, 'forecastSource', source);
  });
  return null;
}
