import type { Task } from '../../shared/task';

/** What a model gives the loop. */
export interface Learner<Batch> {
  /** The model's weights, which `learn` changes in place. */
  weights: Float32Array[];
  /** One epoch's batches, in a fresh order. */
  batches(): Batch[];
  learn(batch: Batch): void;
  /** Lower is better. */
  validationLoss(): number;
}

export interface Schedule {
  /** Run exactly this many epochs, and keep the last. */
  epochs?: number | undefined;
  mostEpochs: number;
  /** Stop after this many epochs without a better validation loss, and keep the best. */
  patience: number;
  /** Where early stopping usually ends, for the time estimate. */
  usualEpochs: number;
}

export interface LoopResult {
  epochs: number;
  /** Spent in the epochs themselves, validation apart. */
  seconds: number;
}

/** A smaller fall in the validation loss is not worth another epoch. */
const SMALLEST_GAIN = 0.005;

export async function runEpochs<Batch>(learner: Learner<Batch>, schedule: Schedule, task: Task): Promise<LoopResult> {
  const { mostEpochs, patience, usualEpochs } = schedule;
  let best = { loss: Number.POSITIVE_INFINITY, epoch: 0, weights: [] as Float32Array[] };
  let seconds = 0;
  let epoch = 0;
  const lastEpoch = (): number => schedule.epochs ?? Math.min(mostEpochs, best.epoch + patience);

  while (epoch < lastEpoch()) {
    const started = performance.now();
    const elapsed = (): number => seconds + (performance.now() - started) / 1000;
    const isImproving = best.epoch === epoch;
    const expected = schedule.epochs ?? (isImproving ? Math.max(usualEpochs, lastEpoch()) : lastEpoch());
    const batches = learner.batches();
    for (const [n, batch] of batches.entries()) {
      learner.learn(batch);
      const done = epoch + (n + 1) / batches.length;
      await task.report({
        stage: `Epoch ${epoch + 1}`,
        fraction: done / expected,
        secondsLeft: (elapsed() / done) * (expected - done),
      });
    }
    seconds = elapsed();
    epoch++;
    if (schedule.epochs !== undefined) continue;
    const loss = learner.validationLoss();
    if (loss < best.loss - SMALLEST_GAIN)
      best = { loss, epoch, weights: learner.weights.map((values) => values.slice()) };
  }
  for (const [n, values] of best.weights.entries()) learner.weights[n].set(values);
  return { epochs: epoch, seconds };
}
