import { chunks } from '../../../shared/collections';
import type { Forecast } from '../../../shared/suggestions';
import type { Task } from '../../../shared/task';
import { calendarDay } from '../../../shared/time';
import { replaceForecasts } from '../../store/forecasts';
import { openBugs } from '../../store/mirror';
import { getSetting, setSetting, write } from '../../store/settings';
import { keepFirstForecasts } from '../../store/track-record';
import type { Project } from '../project';
import { defaultModel, rankerVersion } from './models';
import { storedReports } from './reports';
import { suggest } from './suggesting';

/** Few enough that the core answers the window between slices. */
const SLICE = 8;
const OPTIONS = { top: 5, explain: false, reporterApart: true };

/** All that a forecast rests on. Leave and rotas turn with the day. */
function sourceOf(project: Project): string {
  const { db } = project;
  const models = [defaultModel(project), 'fusion' as const].map((name) => rankerVersion(project, name));
  return [
    ...models,
    getSetting(db, 'teamRevision'),
    getSetting(db, 'preferences').targetPrecision,
    calendarDay(Date.now()),
  ].join(' ');
}

export function forecastsAreStale(project: Project): boolean {
  return getSetting(project.db, 'forecastSource') !== sourceOf(project);
}

/** Gives each proposed duplicate, and the bug that it leads back to, that bug's id. */
function groupDuplicates(forecasts: Forecast[]): void {
  const originals = new Map(forecasts.flatMap(({ id, next }) => (next.kind === 'duplicate' ? [[id, next.id]] : [])));
  const repeated = new Set(originals.values());
  for (const forecast of forecasts) {
    if (!originals.has(forecast.id) && !repeated.has(forecast.id)) continue;
    const chain = new Set([forecast.id]);
    for (const id of chain) chain.add(originals.get(id) ?? id);
    forecast.duplicateGroup = [...chain].pop() as string;
  }
}

/** Answers for every open bug once, so that the queue can filter, group and sort by the next step. */
export async function refreshForecasts(project: Project, task: Task): Promise<null> {
  const source = sourceOf(project);
  const ids = openBugs(project.db).map(({ id }) => id);
  const forecasts: Forecast[] = [];
  for (const slice of chunks(ids, SLICE)) {
    await task.report({ stage: 'Open bugs', fraction: forecasts.length / ids.length });
    for (const { id, next, fate, candidates } of await suggest(project, storedReports(project, slice), OPTIONS)) {
      const { reasons: _, ...step } = next;
      forecasts.push({ id, next: step, fate, candidates, duplicateGroup: null });
    }
  }
  groupDuplicates(forecasts);
  write(project.db, () => {
    replaceForecasts(project.db, forecasts);
    keepFirstForecasts(project.db, forecasts);
    setSetting(project.db, 'forecastSource', source);
  });
  return null;
}
