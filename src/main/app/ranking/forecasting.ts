import { chunks } from '../../../shared/collections';
import type { Forecast } from '../../../shared/suggestions';
import type { Task } from '../../../shared/task';
import { calendarDay } from '../../../shared/time';
import { replaceForecasts } from '../../store/forecasts';
import { openBugs } from '../../store/mirror';
import { getSetting, setSetting, write } from '../../store/settings';
import type { Project } from '../project';
import { defaultModel, rankerVersion } from './models';
import { storedReports, suggest } from './suggesting';

/** Few enough that the core answers the window between slices. */
const SLICE = 16;

const sourceOf = (project: Project): string =>
  `${rankerVersion(project, defaultModel(project))} ${getSetting(project.db, 'teamRevision')} ${getSetting(project.db, 'preferences').targetPrecision} ${calendarDay(Date.now())}`;

export function forecastsAreStale(project: Project): boolean {
  return getSetting(project.db, 'forecastSource') !== sourceOf(project);
}

/** Ranks every open bug once, so that the queue can filter and sort by the first suggestion. */
export async function refreshForecasts(project: Project, task: Task): Promise<null> {
  const source = sourceOf(project);
  const slices = chunks(
    openBugs(project.db).map(({ id }) => id),
    SLICE,
  );
  const forecasts: Forecast[] = [];
  for (const [n, ids] of slices.entries()) {
    await task.report({ stage: 'Open bugs', fraction: n / slices.length });
    const options = { top: 5, explain: false, reporterApart: true };
    for (const {
      id,
      next: { reasons: _, ...next },
      fate,
      candidates,
    } of await suggest(project, storedReports(project, ids), options))
      forecasts.push({ id, next, fate, candidates, duplicateGroup: null });
  }
  write(project.db, () => {
    replaceForecasts(project.db, forecasts);
    setSetting(project.db, 'forecastSource', source);
  });
  return null;
}
