import type { History } from '../../shared/history';
import type { Candidate, ModelData, ModelName, TrainedModel, TrainingOptions } from '../../shared/ranking';
import type { Task } from '../../shared/task';
import { seededRandom } from '../random';
import { type NativeLoader, startBackend } from '../tensor/backends';
import { TOKENISER_VERSION } from '../text/tokens';
import type { Model, Ranker, Source } from './model';
import { activePeople } from './team';

interface Entry {
  /** Loaded on demand, so that a command pays for TensorFlow.js only when it uses it. */
  code(): Promise<{ model: Model }>;
  needsTraining: boolean;
  /** A model whose ranking this one can take as evidence. */
  adviser?: ModelName;
}

export const MODELS: Record<ModelName, Entry> = {
  fusion: { code: () => import('./fusion/model'), needsTraining: true, adviser: 'atten-crnn' },
  recent: { code: () => import('./recent/model'), needsTraining: false },
  'atten-crnn': { code: () => import('./atten-crnn/model'), needsTraining: true },
};

export const NO_DATA: ModelData = { settings: null, arrays: {} };

export interface TrainingRequest extends TrainingOptions {
  model: ModelName;
  history: History;
  adviserData?: ModelData | undefined;
}

async function adviceFor({ model, adviserData }: TrainingRequest): Promise<Map<string, Candidate[]>> {
  const { adviser } = MODELS[model];
  if (!adviser || !adviserData) return new Map();
  return (await MODELS[adviser].code()).model.heldOutRankings?.(adviserData) ?? new Map();
}

export async function trainModel(
  request: TrainingRequest,
  task: Task,
  loadNative: NativeLoader,
): Promise<TrainedModel> {
  const started = performance.now();
  const { model } = await MODELS[request.model].code();
  // A back end that was asked for by name must load, even for a model that will not use it.
  if (request.backend === 'native') await startBackend('native', loadNative);
  let backend: TrainedModel['summary']['backend'] = 'none';
  const {
    data,
    examples,
    epochs,
    epochSeconds,
    precisionCurve = [],
  } = await model.train(request.history, {
    task,
    random: seededRandom(request.seed),
    epochs: request.epochs,
    advice: await adviceFor(request),
    async startBackend() {
      const inUse = await startBackend(request.backend, loadNative);
      backend = inUse.name;
      return inUse;
    },
  });
  const seconds = (performance.now() - started) / 1000;
  const bugsPerSecond = epochs > 0 ? (examples * epochs) / epochSeconds : 0;
  const summary = { model: request.model, backend, examples, epochs, seconds, bugsPerSecond };
  return { summary, tokeniserVersion: TOKENISER_VERSION, data, precisionCurve };
}

/** A model's ranker, held to what every ranking promises: active people only, best first. */
export async function loadRanker(name: ModelName, source: Source): Promise<Required<Ranker>> {
  const ranker = await (await MODELS[name].code()).model.load(source);
  const active = activePeople(source.history);
  let assigned = new Set<string>();
  const nonPeople = new Set(source.history.nonPeople);
  return {
    async rank(reports) {
      return (await ranker.rank(reports)).map((candidates, n) =>
        candidates
          .filter(
            ({ login }) =>
              !nonPeople.has(login) && (active.has(login) || assigned.has(login) || login === reports[n].reporter),
          )
          .sort((a, b) => b.probability - a.probability),
      );
    },
    explain: (report, logins) => ranker.explain(report, logins),
    setAssignments(assignments) {
      assigned = new Set(assignments.map(({ login }) => login));
      ranker.setAssignments?.(assignments);
    },
    dispose: () => ranker.dispose?.(),
  };
}
