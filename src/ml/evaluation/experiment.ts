import { groupBy, mean } from '../../shared/collections';
import { DEPTHS, type Evaluation, type Experiment, type ModelEvaluation } from '../../shared/evaluation';
import { type History, isFixed, reportOf } from '../../shared/history';
import { type ModelCost, type ModelName, type TrainedModel, titleOf } from '../../shared/models';
import type { Candidate } from '../../shared/ranking';
import type { Task } from '../../shared/task';
import { placeName } from '../../shared/wording';
import type { Ranker } from '../model';
import { loadRanker, MODELS, type TrainingRequest, trainModel } from '../registry';
import type { Runtime } from '../runtime';
import { corpusOf } from '../text/corpus';
import { asReporterMightFile } from '../triage/learning/misfiling';
import { type ArrivalTrial, judgeArrivals, summariseArrivals } from './arrivals';
import { accuracyOf, calibrationOf, hitRate, recallOf, significanceOf, type Trial, trialsOf } from './metrics';
import { historyBefore, newestPart, PROTOCOL_OPTIONS, type Round, roundsOf } from './protocols';

const COMPONENTS_SHOWN = 12;

/** How one model did in one round. */
export interface Run {
  model: ModelName;
  round: number;
  trials: ReturnType<typeof trialsOf>[];
  /** The handed-over trials, as they would go on bugs as filed. */
  expected: (Trial | null)[];
  arrivals: ArrivalTrial[] | null;
  recall: number[];
  seconds: number;
  cost: ModelCost;
  losses: number[];
}

export interface EvaluationRequest {
  experiment: Experiment;
  history: History;
  /** Runs from an earlier try, which are not made again. */
  finished: Run[];
}

/** Ranks a round's bugs with a model that is trained on, and sees, only what came before its cut-off. */
export async function rankRound(
  round: Round,
  request: TrainingRequest,
  task: Task,
  runtime: Runtime,
): Promise<TrainedModel & { rankings: Candidate[][]; before: History; load(known: History): Promise<Ranker> }> {
  const history = historyBefore(request.history, round);
  const { adviser: advising, needsAdviser } = MODELS[request.model];
  const first =
    advising && needsAdviser ? await trainModel({ ...request, model: advising, history }, task, runtime) : null;
  const trained = await trainModel({ ...request, history, adviserData: first?.data }, task, runtime);
  trained.summary.seconds += first?.summary.seconds ?? 0;
  const adviser = first
    ? {
        title: titleOf(first.summary.model),
        load: () => loadRanker(first.summary.model, { data: first.data, history, runtime }),
      }
    : undefined;
  const load = (known: History): Promise<Ranker> =>
    loadRanker(request.model, { data: trained.data, history: known, runtime, adviser });
  return { ...trained, before: history, load, rankings: await (await load(history)).rank(round.bugs.map(reportOf)) };
}

function summarise(runs: Run[], rivalRuns: Run[], rounds: Round[]): ModelEvaluation {
  const allOf = (each: Run[]): Run['trials'][number]['all'][] =>
    each.flatMap(({ trials }) => trials.map(({ all }) => all));
  const [all, rival] = [allOf(runs), allOf(rivalRuns)];
  const expected = runs.flatMap(({ expected: trials, round }) =>
    trials.flatMap((trial, n) =>
      trial ? { ...trial, cutOff: rounds[round].cutOff, component: placeName(rounds[round].bugs[n]) } : [],
    ),
  );
  const { model, cost, losses } = runs[runs.length - 1];
  return {
    model,
    all: accuracyOf(all),
    byRound: runs.map((run) => accuracyOf(allOf([run]))),
    hit: DEPTHS.map((depth) => hitRate(all, depth)),
    recall: DEPTHS.map((_, n) => mean(runs.map(({ recall }) => recall[n]))),
    significance:
      runs === rivalRuns ? null : { top1: significanceOf(all, rival, 1), top5: significanceOf(all, rival, 5) },
    seconds: mean(runs.map(({ seconds }) => seconds)),
    cost,
    losses,
    arrivals: runs[0].arrivals && summariseArrivals(runs.flatMap(({ arrivals }) => arrivals ?? [])),
    handedOver: accuracyOf(runs.flatMap(({ trials }) => trials.flatMap(({ handedOver }) => handedOver ?? []))),
    expected: accuracyOf(expected),
    overTime: Array.from(
      groupBy(expected, ({ cutOff }) => cutOff),
      ([cutOff, trials]) => ({ cutOff, ...accuracyOf(trials) }),
    ),
    byComponent: Array.from(
      groupBy(expected, ({ component }) => component),
      ([component, trials]) => ({ component, ...accuracyOf(trials) }),
    )
      .sort((a, b) => b.bugs - a.bugs)
      .slice(0, COMPONENTS_SHOWN),
    ...calibrationOf(expected),
  };
}

/** `keep` hears of each run as it ends. */
export async function runExperiment(
  { experiment, finished, ...request }: EvaluationRequest,
  task: Task,
  runtime: Runtime,
  keep: (run: Run) => void,
): Promise<Evaluation> {
  const { models, protocol } = experiment;
  const history = newestPart(request.history, experiment.newest);
  const rounds = roundsOf(protocol, history);
  const chosen = Object.fromEntries(Object.entries(experiment).filter(([, value]) => value !== undefined));
  const options = { ...experiment, ...PROTOCOL_OPTIONS[protocol], ...chosen, history };

  async function run(model: ModelName, round: number): Promise<Run> {
    const stage = `${titleOf(model)}, round ${round + 1} of ${rounds.length}`;
    const fraction = (models.indexOf(model) * rounds.length + round) / (models.length * rounds.length);
    const step: Task = { report: () => task.report({ stage, fraction }) };
    const { rankings, summary, cost, losses, data, before, load } = await rankRound(
      rounds[round],
      { ...options, model },
      step,
      runtime,
    );
    const { bugs } = rounds[round];
    const trials = bugs.map((bug, n) => trialsOf(rankings[n], bug));
    const recall = recallOf(
      rankings,
      bugs.map(({ fixer }) => fixer),
    );
    const isReplay = protocol === 'replay';
    let asFiled = rankings;
    if (isReplay && !history.isRewound) {
      const corpus = await corpusOf(before);
      asFiled = await (await load(before)).rank(bugs.map((bug) => asReporterMightFile(reportOf(bug), corpus)));
    }
    const expected = bugs.map((bug, n) => trialsOf(asFiled[n], bug).handedOver);
    const until = rounds[round + 1]?.cutOff ?? Number.POSITIVE_INFINITY;
    const arrivals =
      isReplay && MODELS[model].answersAll ? await judgeArrivals({ before, whole: history, until, data }, load) : null;
    const result = { model, round, trials, expected, arrivals, recall, seconds: summary.seconds, cost, losses };
    keep(result);
    return result;
  }

  const runs = models.map((): Run[] => []);
  for (const [n, model] of models.entries()) {
    for (const round of rounds.keys())
      runs[n].push(finished.find((old) => old.model === model && old.round === round) ?? (await run(model, round)));
  }
  const fixers = history.bugs.filter(isFixed).map(({ fixer }) => fixer);
  return {
    experiment,
    fixes: fixers.length,
    density: fixers.length / (history.bugs.length * new Set(fixers).size),
    isRewound: history.isRewound,
    measuredAt: Date.now(),
    isLeaking: experiment.withComments,
    models: runs.map((own) => summarise(own, runs[0], rounds)),
  };
}
