import { UserError } from '../../../shared/errors';
import { type History, isFixed } from '../../../shared/history';
import type { Task } from '../../../shared/task';
import { precisionCurveOf, UNLISTED } from '../../evaluation/metrics';
import { softmax } from '../../probability';
import { corpusOf } from '../../text/corpus';
import type { Fit, TrainingContext } from '../model';
import { fitAdviceWeight } from './advice';
import { Evidence, MOST_CANDIDATES } from './evidence';
import { replayExamples } from './examples';
import { toData } from './fitted';
import { learnQuestion, type Prior } from './question';

// Common sense to start from. It decides the ranking while a project has few fixes, and little after.
const WHO_PRIOR: Prior = {
  bias: -2,
  weights: {
    'all.fix.20': 0.3,
    'all.handover.60': 0.3,
    'component.fix.60': 0.4,
    'similar.fix.480': 0.5,
    'tag.fix.360': 0.3,
    'words.fixes': 0.6,
  },
};
const REPORTER_PRIOR: Prior = {
  bias: 0,
  weights: { 'selfFix.reporter.30': 0.7, 'selfFix.reporterInComponent.10': 0.3 },
};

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
  const examples = await replayExamples(
    new Evidence(await corpusOf(history)),
    random,
    during('Replaying the history', 0.2, 0.7),
  );
  const reporter = await learnQuestion(examples.reporter, REPORTER_PRIOR, random, during('Learning', 0.7, 0.75));
  const who = await learnQuestion(examples.handedOver, WHO_PRIOR, random, during('Learning', 0.75, 1));

  const firstHeldOut = examples.handedOver.length - who.heldOut.length;
  const heldOut = who.heldOut
    .map((scored, n) => ({ ...examples.handedOver[firstHeldOut + n], ...scored }))
    .filter(({ isHandicapped, candidates }) => !isHandicapped && candidates.length > 0);
  const advised = heldOut.flatMap((example) =>
    advice.has(example.bug.id) ? { ...example, advice: advice.get(example.bug.id) ?? [] } : [],
  );
  const trials = heldOut.map(({ scores, answer }) => {
    const chances = softmax(scores).subarray(0, -1);
    const confidence = Math.max(...chances);
    return { confidence, rank: chances.indexOf(confidence) === answer ? 1 : UNLISTED };
  });
  const weights = who.question.scorer.weights.length;
  return {
    data: toData({ reporter: reporter.question, handedOver: who.question, adviceWeight: fitAdviceWeight(advised) }),
    examples: examples.bugs,
    loop: { epochs: 1, seconds: (performance.now() - started) / 1000, losses: [] },
    cost: { parameters: 2 * weights, flops: 2 * weights * (MOST_CANDIDATES + 1) },
    precisionCurve: precisionCurveOf(trials),
  };
}
