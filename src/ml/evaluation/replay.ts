import { groupBy } from '../../shared/collections';
import { UserError } from '../../shared/errors';
import type { Evaluation, ModelEvaluation } from '../../shared/evaluation';
import { type FixedBug, type History, isFixed } from '../../shared/history';
import {
  type Candidate,
  ifNotReporter,
  MODEL_TITLES,
  type ModelName,
  type TrainingOptions,
} from '../../shared/ranking';
import type { Task } from '../../shared/task';
import { placeName } from '../../shared/wording';
import { loadRanker, trainModel } from '../models/registry';
import type { NativeLoader } from '../tensor/backends';
import { accuracyOf, calibrationOf, precisionCurveOf, type Trial } from './metrics';

export interface EvaluationRequest extends TrainingOptions {
  models: ModelName[];
  history: History;
}

/** Cut-offs stand at these shares of the fixed bugs, in filing order. */
const CUT_OFFS = [0.5, 0.6, 0.7, 0.8, 0.9];
const BUGS_PER_CUT_OFF = 200;
const FEWEST_FIXES = 50;
const COMPONENTS_SHOWN = 12;

/** The history as it stood at a time: no later bug, comment or resolution. */
export function historyAsOf({ bugs, nonPeople }: History, now: number): History {
  const known = bugs
    .filter(({ filedAt }) => filedAt < now)
    .map((bug) => {
      const stillOpen =
        bug.closedAt !== null && bug.closedAt < now
          ? {}
          : { closedAt: null, fixer: null, closedUnder: null, movedTo: null };
      return { ...bug, ...stillOpen, comments: bug.comments.filter(({ at }) => at < now) };
    });
  return { bugs: known, now, nonPeople };
}

/** Ranks bugs with a model that is trained on, and sees, only what came before the cut-off. */
export async function rankAfter(
  cutOff: number,
  bugs: FixedBug[],
  request: TrainingOptions & { model: ModelName; history: History },
  task: Task,
  loadNative: NativeLoader,
): Promise<Candidate[][]> {
  const history = historyAsOf(request.history, cutOff);
  const { data } = await trainModel({ ...request, history }, task, loadNative);
  const ranker = await loadRanker(request.model, { data, history });
  const reports = bugs.map(({ id, summary, description, product, component, reporter, filedAt }) => ({
    id,
    summary,
    description,
    product,
    component,
    reporter,
    filedAt,
  }));
  return ranker.rank(reports).finally(ranker.dispose);
}

interface Replayed {
  cutOff: number;
  bug: FixedBug;
  ranking: Candidate[];
}

function trialOf(ranking: Candidate[], fixer: string): Trial {
  const rank = ranking.findIndex(({ login }) => login === fixer) + 1 || Number.POSITIVE_INFINITY;
  return { rank, confidence: ranking[0]?.probability ?? 0 };
}

function summarise(model: ModelName, replayed: Replayed[]): ModelEvaluation {
  const handedOver = replayed
    .filter(({ bug }) => bug.fixer !== bug.reporter)
    .map(({ cutOff, bug, ranking }) => ({
      cutOff,
      component: placeName(bug),
      ...trialOf(ifNotReporter(ranking, bug.reporter), bug.fixer),
    }));
  return {
    model,
    handedOver: accuracyOf(handedOver),
    all: accuracyOf(replayed.map(({ bug, ranking }) => trialOf(ranking, bug.fixer))),
    overTime: Array.from(
      groupBy(handedOver, ({ cutOff }) => cutOff),
      ([cutOff, trials]) => ({ cutOff, ...accuracyOf(trials) }),
    ),
    byComponent: Array.from(
      groupBy(handedOver, ({ component }) => component),
      ([component, trials]) => ({ component, ...accuracyOf(trials) }),
    )
      .sort((a, b) => b.bugs - a.bugs)
      .slice(0, COMPONENTS_SHOWN),
    ...calibrationOf(handedOver),
    precisionCurve: precisionCurveOf(handedOver),
  };
}

export async function replay(
  { models, ...request }: EvaluationRequest,
  task: Task,
  loadNative: NativeLoader,
): Promise<Evaluation> {
  const fixed = request.history.bugs.filter(isFixed);
  if (fixed.length < FEWEST_FIXES) {
    throw new UserError(
      `Measuring accuracy takes at least ${FEWEST_FIXES} fixed bugs, and this project has ${fixed.length}.`,
    );
  }
  const starts = CUT_OFFS.map((share) => Math.floor(share * fixed.length));
  const results: ModelEvaluation[] = [];
  for (const [m, model] of models.entries()) {
    const replayed: Replayed[] = [];
    for (const [n, start] of starts.entries()) {
      const bugs = fixed.slice(start, Math.min(start + BUGS_PER_CUT_OFF, starts[n + 1] ?? fixed.length));
      const cutOff = bugs[0].filedAt;
      const stage = `${MODEL_TITLES[model]}, cut-off ${n + 1} of ${starts.length}`;
      const step: Task = {
        report: () => task.report({ stage, fraction: (m * starts.length + n) / (models.length * starts.length) }),
      };
      const rankings = await rankAfter(cutOff, bugs, { ...request, model }, step, loadNative);
      replayed.push(...bugs.map((bug, i) => ({ cutOff, bug, ranking: rankings[i] })));
    }
    results.push(summarise(model, replayed));
  }
  return { protocol: 'replay', models: results };
}
