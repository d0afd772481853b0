import type { History } from '../shared/history';
import type { ModelData, ModelName, TrainedModel, TrainingOptions } from '../shared/models';
import type { Candidate } from '../shared/ranking';
import type { Task } from '../shared/task';
import { activePeople } from './active-people';
import type { Ablation } from './lab/cbt-mf/model';
import type { Design } from './lab/classifier/blueprint';
import { runningBackend, startBackend } from './lab/tensor/backends';
import type { Model, Ranker, Source } from './model';
import { seededRandom } from './random';
import type { Runtime } from './runtime';
import { TOKENISER_VERSION } from './text/tokens';
import { FUSION_VERSION } from './triage/fitted';

interface Entry {
  /** Loaded on demand, so that a command pays for TensorFlow.js only when it uses it. */
  code(): Promise<Model>;
  version?: number;
  /** Its data answers every question, and not only "who". It picks active people by itself. */
  answersAll?: boolean;
  /** It is read straight from the history. */
  isAlwaysReady?: boolean;
  usesTensors?: boolean;
  /** It reads an encoder from the disk, which the GPU's window cannot. */
  usesEncoder?: boolean;
  /** Otherwise training is given the whole history. */
  learnsOnlyRecent?: boolean;
  /** Otherwise ranking is given only the recent history. */
  ranksByOldBugs?: boolean;
  /** A model whose ranking this one can take as evidence. */
  adviser?: ModelName;
  needsAdviser?: boolean;
}

const from = (module: () => Promise<{ model: Model }>): Entry => ({ code: async () => (await module()).model });
const onTensors = (entry: Entry): Entry => ({ ...entry, usesTensors: true });
const onGraph = (entry: Entry): Entry => ({ ...onTensors(entry), ranksByOldBugs: true });
const network = (design: Design): Entry =>
  onTensors({ code: async () => (await import('./lab/classifier/model')).classifier(design) });
const cbtMf = (without?: Ablation): Entry =>
  onGraph({ code: async () => (await import('./lab/cbt-mf/model')).cbtMf(without) });
const fusion: Entry = {
  ...from(() => import('./triage/model')),
  learnsOnlyRecent: true,
  answersAll: true,
  version: FUSION_VERSION,
};

export const MODELS: Record<ModelName, Entry> = {
  fusion: { ...fusion, adviser: 'atten-crnn' },
  'fusion-bert': { ...fusion, adviser: 'bert', needsAdviser: true, usesEncoder: true },
  recent: { ...from(() => import('./triage/recent-fixers')), isAlwaysReady: true, learnsOnlyRecent: true },
  cnn: network({ text: 'plain' }),
  lstm: network({ sequence: 'plain' }),
  bilstm: network({ sequence: 'plain', isBidirectional: true }),
  crnn: network({ text: 'plain', sequence: 'plain' }),
  'atten-cnn': network({ text: 'channel' }),
  'atten-lstm': network({ sequence: 'channel' }),
  'atten-bilstm': network({ sequence: 'channel', isBidirectional: true }),
  'atten-crnn': network({ text: 'channel', sequence: 'plain' }),
  'atten-crnn-sequence': network({ text: 'plain', sequence: 'channel' }),
  'atten-crnn-both': network({ text: 'channel', sequence: 'channel' }),
  'atten-crnn-spatial': network({ text: 'spatial', sequence: 'plain' }),
  'atten-crnn-self': network({ text: 'self', sequence: 'plain' }),
  'cbt-mf': cbtMf(),
  'cbt-mf-no-text': cbtMf('text'),
  'cbt-mf-no-graph': cbtMf('graph'),
  'cbt-mf-no-sampling': cbtMf('sampling'),
  cbr: from(() => import('./lab/cbr/model')),
  'dbrnn-a': network('dbrnn-a'),
  grcnn: onTensors(from(() => import('./lab/grcnn/model'))),
  bert: { ...from(() => import('./lab/bert/model')), usesEncoder: true },
  lightgcn: onGraph(from(() => import('./lab/lightgcn/model'))),
  ncf: onGraph(from(() => import('./lab/ncf/model'))),
  sgl: onGraph(from(() => import('./lab/sgl/model'))),
  cbcf: from(() => import('./lab/cbcf/model')),
};

/** A stored model of another version would misread every report. */
export const versionOf = (name: ModelName): number => MODELS[name].version ?? TOKENISER_VERSION;

export const NO_DATA: ModelData = { settings: null, arrays: {} };

export interface TrainingRequest extends TrainingOptions {
  model: ModelName;
  history: History;
  adviserData?: ModelData | undefined;
  validationShare?: number | undefined;
}

async function adviceFor({ model, adviserData }: TrainingRequest): Promise<Map<string, Candidate[]>> {
  const { adviser } = MODELS[model];
  if (!adviser || !adviserData) return new Map();
  return (await MODELS[adviser].code()).heldOutRankings?.(adviserData) ?? new Map();
}

export async function trainModel(request: TrainingRequest, task: Task, runtime: Runtime): Promise<TrainedModel> {
  const started = performance.now();
  const model = await MODELS[request.model].code();
  // A back end that was asked for by name must load, even for a model that will not use it.
  if (request.backend !== 'auto' && request.backend !== 'wasm') await startBackend(request.backend, runtime);
  const { data, examples, loop, cost, defaults } = await model.train(request.history, {
    task,
    runtime,
    random: seededRandom(request.seed),
    options: request,
    validationShare: request.validationShare,
    advice: await adviceFor(request),
    startBackend: () => startBackend(request.backend, runtime),
  });
  const backend = (MODELS[request.model].usesTensors && runningBackend()) || 'none';
  const { epochs, losses } = loop;
  const seconds = (performance.now() - started) / 1000;
  const bugsPerSecond = epochs > 0 ? (examples * epochs) / loop.seconds : 0;
  const summary: TrainedModel['summary'] = {
    model: request.model,
    backend,
    examples,
    epochs,
    seconds,
    bugsPerSecond,
    defaults,
  };
  return { summary, version: versionOf(request.model), data, cost, losses };
}

function offerTest(history: History): (login: string, isInvolved: boolean) => boolean {
  const [active, nonPeople] = [activePeople(history), new Set(history.nonPeople)];
  return (login, isInvolved) => !nonPeople.has(login) && (isInvolved || active.has(login));
}

/** A model's ranker, held to what every ranking promises: active people only, best first. */
export async function loadRanker(name: ModelName, source: Source): Promise<Required<Ranker>> {
  const ranker = await (await MODELS[name].code()).load(source);
  const isOffered = MODELS[name].answersAll ? () => true : offerTest(source.history);
  let assigned = new Set<string>();
  return {
    async rank(reports) {
      return (await ranker.rank(reports)).map((candidates, n) =>
        candidates
          .filter(({ login }) => isOffered(login, assigned.has(login) || login === reports[n].reporter))
          .sort((a, b) => b.probability - a.probability),
      );
    },
    explain: (report, logins) => ranker.explain(report, logins),
    setAssignments(assignments) {
      assigned = new Set(assignments.map(({ login }) => login));
      ranker.setAssignments?.(assignments);
    },
  };
}
