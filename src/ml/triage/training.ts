import { mapValues } from '../../shared/collections';
import { UserError } from '../../shared/errors';
import { type History, isFixed } from '../../shared/history';
import type { Question } from '../../shared/questions';
import type { Candidate } from '../../shared/ranking';
import type { Task } from '../../shared/task';
import type { Fit, TrainingContext } from '../model';
import { toData, UNTRAINED } from './fitted';
import { defaultPredictor, type Learnt, learnPredictor } from './learning/learner';
import { type Example, materialFor, replay } from './learning/replay';
import { isFresh } from './learning/studies';
import { fitAdviceWeight } from './people/advice';
import { MOST_CANDIDATES } from './people/candidates';
import { presentOf } from './present';
import type { Past } from './query';
import type { Target } from './targets/target';
import { TARGETS, type TargetName } from './targets/targets';
import { calibratedOnTrials, judgeTrials, RARE, TRIED, trialsAmong } from './trials';

/** With fewer right answers than this to learn from, a target keeps its prior. */
const FEWEST_ANSWERS = 20;

const ANSWERED_BY: Record<Question, TargetName> = {
  who: 'handedOver',
  duplicate: 'duplicate',
  component: 'component',
  labels: 'labels',
  priority: 'priority',
  fate: 'fixed',
  lacks: 'lacks',
};

function hasEnough(target: Target, examples: Example[]): boolean {
  const answered = examples.filter(
    ({ rows, answer, study }) => isFresh(study) && answer < rows.length / target.features.length,
  );
  return (target.learnsFromNone ? examples : answered).length >= FEWEST_ANSWERS;
}

function adviceWeightFor(
  { early, firstHeldOut }: Learnt,
  examples: Example[],
  past: Past,
  advice: Map<string, Candidate[]>,
): number {
  const advised = examples
    .slice(firstHeldOut)
    .filter(({ study, isStandIn }) => isFresh(study) && !study.isHandicapped && !isStandIn && advice.has(study.bug.id));
  return fitAdviceWeight(
    advised.map(({ study, candidates, rows, answer }) => ({
      scores: early.logits({ rows }),
      answer,
      candidates: candidates.map((person) => past.log.logins[person as number]),
      advice: advice.get(study.bug.id) ?? [],
    })),
  );
}

export async function train(history: History, { task, random, advice }: TrainingContext): Promise<Fit> {
  if (!history.bugs.some(({ outcome }) => outcome === 'fixed'))
    throw new UserError('There is nothing to learn from: no bug in this project was fixed; import fixed bugs too.');
  const started = performance.now();
  const during = (stage: string, from: number, to: number): Task => ({
    report: ({ fraction }) => task.report({ stage, fraction: from + (to - from) * fraction }),
  });
  await task.report({ stage: 'Reading the reports', fraction: 0 });
  const material = await materialFor(history, random);
  const { past } = material;
  const trials = trialsAmong(material);
  const targets: Target[] = Object.values(TARGETS);
  const { examples, judged } = await replay(
    material,
    targets,
    { trials, tried: TRIED },
    random,
    during('Replaying the history', 0.15, 0.7),
  );

  await presentOf(history, past);

  const learnt = new Map<Target, Learnt>();
  const untaught = targets.filter((target) => !hasEnough(target, examples.get(target) as Example[]));
  for (const [n, target] of targets.entries()) {
    const own = examples.get(target) as Example[];
    const heldOutFrom = (TRIED.includes(target) && trials[0]?.from) || Number.POSITIVE_INFINITY;
    const early = own.filter(({ study }) => (target.knownAt?.(study) ?? study.from) < heldOutFrom).length;
    const progress = during('Learning', 0.7 + (0.3 * n) / targets.length, 0.7 + (0.3 * (n + 1)) / targets.length);
    const prior = defaultPredictor(target);
    learnt.set(
      target,
      untaught.includes(target)
        ? { predictor: prior, early: prior, firstHeldOut: own.length }
        : await learnPredictor(target, own, early, random, progress),
    );
  }
  for (const target of RARE.filter((each) => !untaught.includes(each)))
    learnt.set(target, calibratedOnTrials(target, learnt.get(target) as Learnt, judged, material));
  const [who, fixes] = [learnt.get(TARGETS.handedOver) as Learnt, examples.get(TARGETS.handedOver) as Example[]];
  const predictors = mapValues(TARGETS, (target: Target) => (learnt.get(target) as Learnt).predictor);
  const defaults = UNTRAINED.defaults.filter(
    (question) => untaught.includes(TARGETS[ANSWERED_BY[question]]) || (question === 'component' && !history.isRewound),
  );
  const parameters = Object.values(predictors).reduce((total, { scorer }) => total + scorer.weights.length, 0);
  const fixedBugs = new Set(
    [...fixes, ...(examples.get(TARGETS.selfFixed) as Example[])].map(({ study }) => study.bug).filter(isFixed),
  );
  return {
    data: toData({
      ...UNTRAINED,
      ...(trials.length > 0 && judgeTrials(judged, learnt, material, untaught)),
      predictors,
      defaults,
      adviceWeight: adviceWeightFor(who, fixes, past, advice),
    }),
    examples: fixedBugs.size,
    defaults,
    loop: { epochs: 1, seconds: (performance.now() - started) / 1000, losses: [] },
    cost: { parameters, flops: 2 * who.predictor.scorer.weights.length * (MOST_CANDIDATES + 1) },
  };
}
