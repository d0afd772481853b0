import { MODELS } from '../../../ml/registry';
import { requests } from '../../../shared/api';
import type { ModelName } from '../../../shared/models';
import { createTask } from '../../../shared/task';
import type { JobControl } from '../../jobs/compute';
import { hasFixedBug } from '../../store/history-rows';
import { getSetting } from '../../store/settings';
import type { Project } from '../project';
import { forecastsAreStale, refreshForecasts } from './forecasting';
import { isOutdated, train, usableModel } from './models';
import { followRepository } from './repository';

/** The last change to what Fusion learns from: the history, or its adviser. */
export function inputRevision(project: Project): number {
  return Math.max(project.historyRevision, usableModel(project, MODELS.fusion.adviser)?.revision ?? 0);
}

/** Fusion follows every change to the history. A paper's model takes far longer, and is due only if it cannot rank. */
export function modelsDue(project: Project): ModelName[] {
  if (!hasFixedBug(project.db)) return [];
  const inUse = getSetting(project.db, 'modelInUse');
  const isCurrent = (usableModel(project, 'fusion')?.learntFrom ?? -1) >= inputRevision(project);
  return [
    ...(isCurrent ? [] : ['fusion' as const]),
    ...(inUse && inUse !== 'fusion' && isOutdated(project, inUse) ? [inUse] : []),
  ];
}

/** Reads new commits, retrains what is due, and stores the forecasts. */
export async function updateModels(project: Project, control: JobControl): Promise<{ trained: ModelName[] }> {
  await followRepository(project, control);
  const trained = modelsDue(project);
  for (const model of trained) await train(project, requests.startTraining.parse({ model }), control);
  if (forecastsAreStale(project)) await refreshForecasts(project, createTask(control.signal, control.onProgress));
  return { trained };
}
