import type { TrainingOptions } from '../../../shared/models';
import type { Task } from '../../../shared/task';
import type { Parameters } from './parameters';
import type { Weights } from './types';

/** What a model gives the loop. */
export interface Learner<Batch> {
  /** Without them the loop cannot go back to the best epoch, and keeps the last. */
  parameters?: Pick<Parameters, 'read' | 'write'>;
  /** One epoch's batches, in a fresh order. */
  batches(): Batch[];
  learn(batch: Batch): void | Promise<void>;
  /** Lower is better. Null when nothing is held out. */
  heldOutLoss(): Promise<number | null>;
}

export interface Schedule {
  mostEpochs: number;
  /** Stop after this many epochs without a better validation loss, and keep the best. */
  patience: number;
  /** Where early stopping usually ends, for the time estimate. */
  usualEpochs: number;
}

export interface LoopResult {
  epochs: number;
  /** The epoch whose weights were kept. */
  bestEpoch: number;
  /** Spent in the epochs themselves, validation apart. */
  seconds: number;
  losses: number[];
}

/** A smaller fall in the validation loss is not worth another epoch. */
const SMALLEST_GAIN = 0.005;

export async function runEpochs<Batch>(
  learner: Learner<Batch>,
  { mostEpochs, patience, usualEpochs }: Schedule,
  { task, options }: { task: Task; options: TrainingOptions },
): Promise<LoopResult> {
  let best: { loss: number; epoch: number; weights?: Weights } = { loss: Number.POSITIVE_INFINITY, epoch: 0 };
  let seconds = 0;
  let epoch = 0;
  const losses: number[] = [];
  const lastEpoch = (): number => options.epochs ?? Math.min(mostEpochs, best.epoch + (options.patience ?? patience));

  while (epoch < lastEpoch()) {
    const started = performance.now();
    const elapsed = (): number => seconds + (performance.now() - started) / 1000;
    const isImproving = best.epoch === epoch;
    const expected = options.epochs ?? (isImproving ? Math.max(usualEpochs, lastEpoch()) : lastEpoch());
    const batches = learner.batches();
    for (const [n, batch] of batches.entries()) {
      await learner.learn(batch);
      const done = epoch + (n + 1) / batches.length;
      await task.report({
        stage: `Epoch ${epoch + 1}`,
        fraction: done / expected,
        secondsLeft: (elapsed() / done) * (expected - done),
      });
    }
    seconds = elapsed();
    epoch++;
    const loss = await learner.heldOutLoss();
    if (loss !== null) losses.push(loss);
    if (loss === null || options.epochs !== undefined || !learner.parameters) best.epoch = epoch;
    else if (loss < best.loss - SMALLEST_GAIN) best = { loss, epoch, weights: await learner.parameters.read() };
  }
  if (best.weights) learner.parameters?.write(best.weights);
  return { epochs: epoch, bestEpoch: Math.max(1, best.epoch), seconds, losses };
}

const FEWEST_BATCHES = 24;
const SMALLEST_BATCH = 4;

/** A full batch on a small tracker would be one step an epoch, so it is scaled down. */
export function batchSizeFor(examples: number, largest: number): number {
  return Math.min(largest, Math.max(SMALLEST_BATCH, Math.floor(examples / FEWEST_BATCHES)));
}
