import { UserError } from '../../shared/errors';
import { type History, isFixed } from '../../shared/history';
import type { Task } from '../../shared/task';
import { precisionCurveOf, UNLISTED } from '../evaluation/metrics';
import type { Fit, TrainingContext } from '../model';
import { softmax } from '../probability';
import { corpusOf } from '../text/corpus';
import { toData } from './fitted';
import { learnPredictor } from './learning/learner';
import { replay } from './learning/replay';
import { fitAdviceWeight } from './people/advice';
import { MOST_CANDIDATES } from './people/candidates';
import { Past } from './query';
import { byReporter, handedOver } from './targets/who';

export async function train(history: History, { task, random, advice }: TrainingContext): Promise<Fit> {
  if (!history.bugs.some(isFixed)) {
    throw new UserError(
      'There is nothing to learn from: no bug in this project is FIXED and assigned to a person; import fixed bugs too.',
    );
  }
  const started = performance.now();
  const during = (stage: string, from: number, to: number): Task => ({
    report: ({ fraction }) => task.report({ stage, fraction: from + (to - from) * fraction }),
  });
  await task.report({ stage: 'Reading the reports', fraction: 0 });
  const past = new Past(await corpusOf(history));
  const { examples, bugs } = await replay(
    past,
    [byReporter, handedOver],
    random,
    during('Replaying the history', 0.2, 0.7),
  );
  const [own, others] = examples;
  const reporter = await learnPredictor(own, byReporter, random, during('Learning', 0.7, 0.75));
  const who = await learnPredictor(others, handedOver, random, during('Learning', 0.75, 1));

  const firstHeldOut = others.length - who.heldOut.length;
  const heldOut = who.heldOut
    .map((scored, n) => ({ ...others[firstHeldOut + n], ...scored }))
    .filter(({ isHandicapped, candidates }) => !isHandicapped && candidates.length > 0);
  const advised = heldOut.flatMap(({ bug, candidates, scores, answer }) => {
    const logins = candidates.map((person) => past.log.logins[person]);
    return advice.has(bug.id) ? { scores, answer, candidates: logins, advice: advice.get(bug.id) ?? [] } : [];
  });
  const trials = heldOut.map(({ scores, answer }) => {
    const chances = softmax(scores).subarray(0, -1);
    const confidence = Math.max(...chances);
    return { confidence, rank: chances.indexOf(confidence) === answer ? 1 : UNLISTED };
  });
  const weights = who.predictor.scorer.weights.length;
  return {
    data: toData({ reporter: reporter.predictor, handedOver: who.predictor, adviceWeight: fitAdviceWeight(advised) }),
    examples: bugs,
    loop: { epochs: 1, seconds: (performance.now() - started) / 1000, losses: [] },
    cost: { parameters: 2 * weights, flops: 2 * weights * (MOST_CANDIDATES + 1) },
    precisionCurve: precisionCurveOf(trials),
  };
}
