import { chunks } from '../../../shared/collections';
import type { Task } from '../../../shared/task';
import { replaceForecasts } from '../../store/forecasts';
import { openBugs } from '../../store/mirror';
import { getSetting, setSetting, write } from '../../store/settings';
import type { Project } from '../project';
import { defaultModel, rankerVersion } from './models';
import { storedReports, suggest } from './suggesting';

/** Few enough that the core answers the window between slices. */
const SLICE = 16;

const sourceOf = (project: Project): string =>
  `${rankerVersion(project, defaultModel(project))} ${getSetting(project.db, 'teamRevision')}`;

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
  const forecasts: Parameters<typeof replaceForecasts>[1] = [];
  for (const [n, ids] of slices.entries()) {
    await task.report({ stage: 'Open bugs', fraction: n / slices.length });
    for (const { id, candidates, isByRule } of await suggest(project, storedReports(project, ids), {
      top: 1,
      explain: false,
      reporterApart: true,
    })) {
      for (const { login, probability } of candidates)
        forecasts.push({ id, login, probability: isByRule ? 1 : probability });
    }
  }
  write(project.db, () => {
    replaceForecasts(project.db, forecasts);
    setSetting(project.db, 'forecastSource', source);
  });
  return null;
}
