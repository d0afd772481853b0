import { type ArrivalAccuracy, LISTED_QUESTIONS, TARGET_PRECISIONS } from '../../shared/evaluation';
import {
  componentKey,
  firstRequest,
  type History,
  lacksOriginal,
  ownerOf,
  type PastBug,
  placeAt,
  reportOf,
} from '../../shared/history';
import type { ModelData } from '../../shared/models';
import { FIX_HORIZON } from '../../shared/questions';
import { ifNotReporter } from '../../shared/ranking';
import type { Ranker } from '../model';
import { NONE } from '../numbering';
import { corpusOf } from '../text/corpus';
import { originalOf } from '../triage/evidence/near-copies';
import { asReporterMightFile } from '../triage/learning/misfiling';
import { chooseStep, type Options } from '../triage/next-step';
import { presentOf } from '../triage/present';
import { hasKnownEnd } from '../triage/targets/fate';
import { Triager } from '../triage/triager';
import { accuracyOf, areaUnderCurve, calibrationOf, type Trial, UNLISTED } from './metrics';
import { bugAsOf } from './protocols';

const ARRIVALS_PER_CUT_OFF = 400;

/** How the answers for one bug went. Null where the tracker cannot say. */
export interface ArrivalTrial {
  lists: Record<(typeof LISTED_QUESTIONS)[number], Trial | null>;
  fate: Trial | null;
  /** At each of `TARGET_PRECISIONS`: whether its step was sure, and if so whether it was right. */
  steps: (boolean | 'unsure')[] | null;
}

const trialOf = <Item>(
  listed: { candidate: Item; probability: number }[],
  isRight: (item: Item) => boolean,
): Trial => ({
  rank: listed.findIndex(({ candidate }) => isRight(candidate)) + 1 || UNLISTED,
  confidence: listed[0]?.probability ?? 0,
});

/** `before` is what the model learnt from, and `whole` tells what came true. */
export async function judgeArrivals(
  { before, whole, until, data }: { before: History; whole: History; until: number; data: ModelData },
  loadRanker: (history: History) => Promise<Ranker>,
): Promise<ArrivalTrial[]> {
  const arrivals = whole.bugs
    .filter(({ filedAt }) => filedAt >= before.now && filedAt < until)
    .slice(0, ARRIVALS_PER_CUT_OFF);
  const corpus = await corpusOf(before);
  const reports = arrivals.map((bug) => (whole.isRewound ? reportOf(bug) : asReporterMightFile(reportOf(bug), corpus)));
  // The queue is in the mirror, so that one arrival can repeat another.
  const history = {
    ...before,
    bugs: [...before.bugs, ...arrivals.map((bug, n) => ({ ...bugAsOf(bug, before.now), ...reports[n] }) as PastBug)],
  };
  const rankings = await (await loadRanker(history)).rank(reports);
  const triager = new Triager(data, await presentOf(history), true);
  const positions = new Map(whole.bugs.map(({ id }, n) => [id, n]));
  const links = {
    originals: Int32Array.from(whole.bugs, ({ duplicateOf }) => positions.get(duplicateOf ?? '') ?? NONE),
    closedAt: Float64Array.from(whole.bugs, ({ closedAt }) => closedAt ?? Number.POSITIVE_INFINITY),
  };
  const groupOf = (id: string): number => originalOf(links, positions.get(id) as number);

  return arrivals.map((bug, n) => {
    const answers = triager.answer(reports[n]);
    const home = componentKey(placeAt(bug));
    const among = (
      names: string[] | null | undefined,
      listed: { candidate: string; probability: number }[],
    ): Trial | null => (names?.length ? trialOf(listed, (name) => names.includes(name)) : null);
    const duplicate = trialOf(answers.duplicates, ({ id }) => groupOf(id) === groupOf(bug.id));
    const component = trialOf(answers.components, (place) => componentKey(place) === home);
    const [first] = ifNotReporter(rankings[n], bug.reporter);
    const options = triager.optionsFor(
      answers,
      first,
      rankings[n].some(({ login }) => login === bug.reporter),
    );
    const wasRight: Partial<Record<keyof Options, boolean>> = {
      assign: first?.login === ownerOf(bug),
      duplicate: duplicate.rank === 1,
      move: component.rank === 1,
    };
    const isRipe = !bug.arrivedOwned && bug.outcome !== 'unknown' && bug.filedAt + FIX_HORIZON <= whole.now;
    const wasFixed = bug.outcome === 'fixed' && (bug.closedAt as number) - bug.filedAt <= FIX_HORIZON;
    return {
      lists: {
        duplicate: groupOf(bug.id) < (positions.get(bug.id) as number) ? duplicate : null,
        component: whole.isRewound && home !== componentKey(bug) ? component : null,
        labels: among(bug.labels?.classes, answers.labels),
        priority: among(bug.priority?.classes, answers.priorities),
        lacks: among(firstRequest(bug)?.asks, answers.lacks),
      },
      fate: isRipe ? { confidence: answers.outlook.fixed, rank: wasFixed ? 1 : UNLISTED } : null,
      steps:
        bug.arrivedOwned || !hasKnownEnd(bug)
          ? null
          : TARGET_PRECISIONS.map((target) => {
              const { kind, grade } = chooseStep(options, triager.curves, target);
              return grade === 'sure' && !(kind === 'duplicate' && lacksOriginal(bug))
                ? wasRight[kind] === true
                : 'unsure';
            }),
    };
  });
}

export function summariseArrivals(trials: ArrivalTrial[]): ArrivalAccuracy {
  const fates = trials.flatMap(({ fate }) => fate ?? []);
  const steps = trials.flatMap((trial) => (trial.steps ? [trial.steps] : []));
  const lists = LISTED_QUESTIONS.map((question) => [
    question,
    accuracyOf(trials.flatMap(({ lists }) => lists[question] ?? [])),
  ]);
  return {
    bugs: trials.length,
    ...(Object.fromEntries(lists) as Pick<ArrivalAccuracy, (typeof LISTED_QUESTIONS)[number]>),
    fate: { bugs: fates.length, auc: areaUnderCurve(fates), ...calibrationOf(fates) },
    sure: TARGET_PRECISIONS.map((target, n) => ({
      target,
      bugs: steps.length,
      sure: steps.filter((own) => own[n] !== 'unsure').length,
      right: steps.filter((own) => own[n] === true).length,
    })),
  };
}
