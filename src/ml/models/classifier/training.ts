import { z } from 'zod';
import { chunks, range } from '../../../shared/collections';
import type { ModelData } from '../../../shared/models';
import { type Random, shuffled } from '../../random';
import { countOf, Parameters, randomWeights } from '../../tensor/parameters';
import { batchSizeFor, runEpochs } from '../../tensor/training-loop';
import { readReport } from '../../text/reading';
import { readDocuments, termsOf, wordVectorsFor } from '../../text/word-vectors';
import { type Fix, heldOutLoss, inBatches, type Learnt, type Lesson } from '../published';
import { batchOf, type Design, layerShapes, logitsOf, lossOf, type Network } from './network';

const LARGEST_BATCH = 128;
const LEARNING_RATE = 2e-3;
const STARTING_GAIN = 0.4;
const DROPOUT = 0.5;
const SCHEDULE = { mostEpochs: 30, patience: 2, usualEpochs: 7 };
/** Batches are cut from pools of this many, sorted by length, so their reports end together. */
const BATCHES_PER_POOL = 4;

export const settingsSchema = z.object({
  terms: z.array(z.string()),
  wordWidth: z.int().positive(),
  width: z.int().positive().optional(),
});

interface Example {
  words: Int32Array;
  answer: number;
}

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

function learnBatch(
  network: Network,
  parameters: Parameters,
  examples: Example[],
  rate: number,
  random: Random,
): Promise<void> {
  const batch = batchOf(
    network,
    examples.map(({ words }) => words),
  );
  const dropout = new Float32Array(examples.length * network.features).map(() =>
    random() < DROPOUT ? 0 : 1 / (1 - DROPOUT),
  );
  const answers = examples.map(({ answer }) => answer);
  return parameters.descend(lossOf(batch, answers, dropout), rate, batch.rows);
}

export async function learn(design: Design, lesson: Lesson): Promise<Learnt> {
  const { task, random, options, people } = lesson;
  await lesson.startBackend();
  const text = await readDocuments(lesson.history.bugs, termsOf, task);
  const { vocabulary } = text;

  function start(wordWidth: number, words: Float32Array): { network: Network; parameters: Parameters } {
    const network = design.build(wordWidth, options.width);
    const shapes = layerShapes(network, people.length);
    const weights = { words, ...randomWeights(shapes, random, STARTING_GAIN) };
    return { network, parameters: new Parameters({ words: [vocabulary.size, wordWidth], ...shapes }, weights) };
  }

  const usualWidth = options.width ?? design.wordWidth;
  const trial = start(usualWidth, new Float32Array(vocabulary.size * usualWidth));
  const exampleOf = ({ bug, answer }: Fix): Example => ({
    words: vocabulary.encode(readReport(bug, trial.network.positions, (term) => vocabulary.has(term)).terms),
    answer,
  });
  const [older, heldOut] = [lesson.fixes.map(exampleOf), lesson.heldOut.map(exampleOf)];
  const batchSize = batchSizeFor(older.length, options.batch ?? LARGEST_BATCH);

  // Timing a batch now lets the estimate cover the epochs while the word vectors are still being learnt.
  let batchSeconds = 0;
  for (const size of [4, batchSize]) {
    const started = performance.now();
    await learnBatch(trial.network, trial.parameters, older.slice(-size), 0, random);
    batchSeconds = (performance.now() - started) / 1000;
  }
  const secondsAfter = (batchSeconds * (options.epochs ?? SCHEDULE.usualEpochs) * older.length) / batchSize;
  const vectors = await wordVectorsFor(text, usualWidth, lesson, secondsAfter);
  const { network, parameters } = start(vectors.width, vectors.values);

  const scoreHeldOut = (): Promise<Float32Array[]> =>
    inBatches(
      heldOut.map(({ words }) => words),
      (reports) => logitsOf(network, parameters, reports),
    );
  const loop = await runEpochs(
    {
      parameters,
      batches: () => batchByLength(older, batchSize, random),
      learn: (batch) => learnBatch(network, parameters, batch, LEARNING_RATE, random),
      heldOutLoss: heldOutLoss(lesson, scoreHeldOut),
    },
    SCHEDULE,
    lesson,
  );

  const save = async (): Promise<ModelData> => ({
    settings: { terms: vocabulary.terms, wordWidth: vectors.width, width: options.width },
    arrays: await parameters.read(),
  });
  // With no word repeated, the fast form makes the products that the plain one would.
  const longest = batchOf(network, [Int32Array.from(range(network.positions))]);
  const someWords = { words: new Int32Array(network.positions) };
  return {
    data: await save(),
    loop,
    cost: {
      parameters: countOf(layerShapes(network, people.length)),
      flops: await parameters.flops((layers) => longest.forward(layers).logits, someWords),
    },
    heldOutScores: await scoreHeldOut(),
    async catchUp() {
      const closing = [[...older.slice(-heldOut.length), ...heldOut], heldOut].flatMap((examples) =>
        batchByLength(examples, Math.ceil(batchSize / 2), random),
      );
      for (const [n, batch] of closing.entries()) {
        await learnBatch(network, parameters, batch, LEARNING_RATE * (1 - n / closing.length), random);
        await task.report({ stage: 'Learning the newest fixes', fraction: (n + 1) / closing.length });
      }
      return save();
    },
  };
}
