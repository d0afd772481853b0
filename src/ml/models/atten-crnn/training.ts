import * as tf from '@tensorflow/tfjs';
import { chunks, sum } from '../../../shared/collections';
import { UserError } from '../../../shared/errors';
import { type History, isFixed } from '../../../shared/history';
import { fitTemperature, type ScoredCase, softmax } from '../../probability';
import { type Random, shuffled } from '../../random';
import { Adam } from '../../tensor/adam';
import { runEpochs } from '../../tensor/training-loop';
import { Vocabulary } from '../../text/vocabulary';
import { standardiseVectors, trainWord2vec } from '../../text/word2vec';
import type { Fit, TrainingContext } from '../model';
import {
  type Example,
  featureCount,
  gradientsOf,
  infer,
  initialWeights,
  PAPER_SIZES,
  type Sizes,
  toLayers,
  type Weights,
} from './network';
import { readReport } from './reading';
import type { Settings } from './settings';

const FEWEST_FIXES = 20;
const LARGEST_VOCABULARY = 30_000;
const WORD2VEC = { mostPasses: 10, mostWords: 3_000_000, vectorLength: 3.5 };
const LARGEST_BATCH = 128;
const FEWEST_BATCHES = 24;
const LEARNING_RATE = 2e-3;
const DROPOUT = 0.5;
const HELD_OUT = { share: 0.1, most: 1000 };
const SCHEDULE = { mostEpochs: 30, patience: 2, usualEpochs: 7 };
/** Batches are cut from pools of this many, sorted by length, so their reports end together. */
const BATCHES_PER_POOL = 4;

function batchByLength(examples: Example[], size: number, random: Random): Example[][] {
  const pools = chunks(shuffled(examples, random), size * BATCHES_PER_POOL);
  const batches = pools.flatMap((pool) =>
    chunks(
      pool.sort((a, b) => a.words.length - b.words.length),
      size,
    ),
  );
  return shuffled(batches, random);
}

function dropoutMask(length: number, random: Random): Float32Array {
  return new Float32Array(length).map(() => (random() < DROPOUT ? 0 : 1 / (1 - DROPOUT)));
}

function score(sizes: Sizes, weights: Weights, examples: Example[]): ScoredCase[] {
  const layers = toLayers(sizes, weights);
  const cases = chunks(examples, LARGEST_BATCH).flatMap((batch) => {
    const { logits } = infer(
      sizes,
      weights,
      layers,
      batch.map(({ words }) => words),
    );
    return batch.map(({ answer }, n) => ({ scores: logits[n], answer }));
  });
  tf.dispose(layers);
  return cases;
}

export async function train(history: History, context: TrainingContext): Promise<Fit> {
  const { task, random } = context;
  const fixed = history.bugs.filter(isFixed).sort((a, b) => a.closedAt - b.closedAt);
  const people = [...new Set(fixed.map(({ fixer }) => fixer))];
  if (fixed.length < FEWEST_FIXES || people.length < 2) {
    throw new UserError(
      `Atten-CRNN needs at least ${FEWEST_FIXES} fixed bugs and two fixers, and this project has ${fixed.length} and ${people.length}.`,
    );
  }
  await context.startBackend();
  const sizes: Sizes = { ...PAPER_SIZES, people: people.length };

  const documents: string[][] = [];
  for (const bug of history.bugs) {
    documents.push(readReport(bug, sizes.positions, () => true).terms);
    await task.report({ stage: 'Reading the reports', fraction: 0 });
  }
  const vocabulary = Vocabulary.of(documents, LARGEST_VOCABULARY);
  if (vocabulary.size === 0) throw new UserError('Atten-CRNN has nothing to learn from: no two reports share a word.');
  const corpus = documents.splice(0).map((terms) => vocabulary.encode(terms));
  const answers = new Map(people.map((login, n) => [login, n]));
  const examples = fixed.map((bug) => ({
    words: vocabulary.encode(readReport(bug, sizes.positions, (term) => vocabulary.has(term)).terms),
    answer: answers.get(bug.fixer) as number,
  }));
  const heldOutCount = Math.min(HELD_OUT.most, Math.ceil(HELD_OUT.share * examples.length));
  const older = examples.slice(0, -heldOutCount);
  const heldOut = examples.slice(-heldOutCount);
  const batchSize = Math.max(4, Math.min(LARGEST_BATCH, Math.floor(older.length / FEWEST_BATCHES)));

  const weights = initialWeights(sizes, new Float32Array(vocabulary.size * sizes.wordWidth), random);
  const gradientsFor = (batch: Example[]): ReturnType<typeof gradientsOf> =>
    gradientsOf(sizes, weights, batch, dropoutMask(batch.length * featureCount(sizes), random));

  // Timing a batch now lets the estimate cover the epochs while the word vectors are still being learnt.
  const trial = shuffled(older, random).slice(0, batchSize);
  gradientsFor(trial.slice(0, 4));
  const trialStarted = performance.now();
  gradientsFor(trial);
  const wordsStarted = performance.now();
  const batchesAhead = ((context.epochs ?? SCHEDULE.usualEpochs) * older.length) / batchSize;
  const secondsAhead = (batchesAhead * (wordsStarted - trialStarted)) / 1000;
  weights.words = await trainWord2vec(corpus, {
    vocabularySize: vocabulary.size,
    width: sizes.wordWidth,
    words: Math.min(WORD2VEC.mostWords, WORD2VEC.mostPasses * sum(corpus.map(({ length }) => length))),
    random,
    onProgress(fraction) {
      const seconds = (performance.now() - wordsStarted) / 1000;
      const secondsLeft = secondsAhead + (seconds * (1 - fraction)) / Math.max(fraction, 0.02);
      return task.report({ stage: 'Learning word vectors', fraction, secondsLeft });
    },
  });
  standardiseVectors(weights.words, sizes.wordWidth, WORD2VEC.vectorLength);

  const adam = new Adam();
  const { epochs, seconds } = await runEpochs(
    {
      weights: Object.values(weights),
      batches: () => batchByLength(older, batchSize, random),
      learn: (batch) => adam.step(gradientsFor(batch), LEARNING_RATE),
      validationLoss: () => fitTemperature(score(sizes, weights, heldOut)).loss,
    },
    { ...SCHEDULE, epochs: context.epochs },
    task,
  );
  const scored = score(sizes, weights, heldOut);
  const { temperature } = fitTemperature(scored);
  const learntUntil = fixed[older.length - 1].closedAt;
  const unseen = fixed
    .slice(older.length)
    .flatMap(({ id, filedAt }, n) => (filedAt > learntUntil ? { id, ...scored[n] } : []));
  const unseenChances = Float32Array.from(unseen.flatMap(({ scores }) => [...softmax(scores, temperature)]));

  // The held-out bugs are the newest, and so say most about today's team: end by learning them too.
  const closing = [2, 1].flatMap((span) =>
    batchByLength(examples.slice(-span * heldOutCount), Math.ceil(batchSize / 2), random),
  );
  for (const [n, batch] of closing.entries()) {
    adam.step(gradientsFor(batch), LEARNING_RATE * (1 - n / closing.length));
    await task.report({ stage: 'Learning the newest fixes', fraction: (n + 1) / closing.length });
  }

  const settings: Settings = {
    sizes,
    terms: vocabulary.terms,
    people,
    temperature,
    heldOut: unseen.map(({ id }) => id),
  };
  return {
    data: { settings, arrays: { ...weights, heldOut: unseenChances } },
    examples: older.length,
    epochs,
    epochSeconds: seconds,
  };
}
