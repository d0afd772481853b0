import type { Ranker } from '../../ml/models/model';
import { loadRanker, MODELS, NO_DATA } from '../../ml/models/registry';
import { TOKENISER_VERSION } from '../../ml/text/tokens';
import { UserError } from '../../shared/errors';
import {
  MODEL_NAMES,
  MODEL_TITLES,
  type ModelName,
  type TrainingOptions,
  type TrainingSummary,
} from '../../shared/ranking';
import type { ModelStatus } from '../../shared/views';
import { compute, type JobControl } from '../jobs/compute';
import type { ComputeLauncher } from '../jobs/protocol';
import { findModel, readModelData, type StoredModel, saveModel } from '../store/models';
import { getSetting, setSetting, write } from '../store/settings';
import type { Project } from './project';

export const DEFAULT_MODEL: ModelName = 'atten-crnn';

/** A model that split text differently would misread every report, so it counts as untrained. */
function usableModel({ db }: Project, name: ModelName): StoredModel | undefined {
  const stored = findModel(db, name);
  return stored?.tokeniserVersion === TOKENISER_VERSION ? stored : undefined;
}

function isReady(project: Project, name: ModelName): boolean {
  return !MODELS[name].needsTraining || usableModel(project, name) !== undefined;
}

function requireReady(project: Project, name: ModelName): void {
  if (!isReady(project, name))
    throw new UserError(`${MODEL_TITLES[name]} has not been trained on this project; train it first.`);
}

export function modelStatuses(project: Project): ModelStatus[] {
  return MODEL_NAMES.map((name) => ({
    name,
    isReady: isReady(project, name),
    training: usableModel(project, name)?.summary ?? null,
  }));
}

/** The lead's choice, else the best model that is ready. */
export function activeModel(project: Project): ModelName {
  return (
    [getSetting(project.db, 'chosenModel'), DEFAULT_MODEL].find((name) => name && isReady(project, name)) ?? 'recent'
  );
}

export function chooseModel(project: Project, name: ModelName): void {
  requireReady(project, name);
  write(project.db, () => setSetting(project.db, 'chosenModel', name));
}

export function rankerOf(project: Project, name: ModelName): Promise<Required<Ranker>> {
  requireReady(project, name);
  const stored = usableModel(project, name);
  return project.cached(
    `ranker ${name}`,
    `${project.historyRevision} ${stored?.revision}`,
    () => loadRanker(name, stored ? readModelData(project.db, name) : NO_DATA, project.history()),
    (loading) =>
      loading.then(
        (ranker) => ranker.dispose(),
        () => {},
      ),
  );
}

export async function train(
  project: Project,
  options: TrainingOptions & { model: ModelName },
  launch: ComputeLauncher,
  control: JobControl,
): Promise<TrainingSummary> {
  const trained = await compute(launch, 'train', { ...options, history: project.history() }, control);
  saveModel(project.db, trained);
  return trained.summary;
}
