import { z } from 'zod';
import { chunks, range } from '../../../shared/collections';
import type { ModelData } from '../../../shared/models';
import type { ScoredCase } from '../../probability';
import { type Random, shuffled } from '../../random';
import type { Runtime } from '../../runtime';
import { type Fix, fairCases } from '../calibration';
import { heldOutLoss, inBatches, type Learnt, type Lesson } from '../published';
import { countOf, randomWeights } from '../tensor/parameters';
import { batchSizeFor, runEpochs } from '../tensor/training-loop';
import { readReport } from '../text/reading';
import { readDocuments, termsOf, wordVectorsFor } from '../text/word-vectors';
import { type Blueprint, type Design, networkOf, usualWordWidth } from './blueprint';
import { batchOf, layerShapes, logitsOf } from './network';
import { type Example, Workers } from './workers';

const LARGEST_BATCH = 128;
/** Enough to reach every core. */
const WARMING_BATCH = 64;
const LEARNING_RATE = 2e-3;
const STARTING_GAIN = 0.4;
const SCHEDULE = { mostEpochs: 30, patience: 2, usualEpochs: 7 };
/** Batches are cut from pools of this many, sorted by length, so their reports end together. */
const BATCHES_PER_POOL = 4;
/** The held-out fixes are at last scored and learnt in this many turns. */
const SLICES = 5;

export const settingsSchema = z.object({
  terms: z.array(z.string()),
  wordWidth: z.int().positive(),
  width: z.int().positive().optional(),
});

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

export function workersFor(
  blueprint: Blueprint,
  words: Float32Array,
  people: number,
  random: Random,
  runtime: Runtime,
): Workers {
  const shapes = layerShapes(networkOf(blueprint), people);
  const weights = { words, ...randomWeights(shapes, random, STARTING_GAIN) };
  return new Workers(
    blueprint,
    { words: [words.length / blueprint.wordWidth, blueprint.wordWidth], ...shapes },
    weights,
    runtime,
  );
}

export async function learn(design: Design, lesson: Lesson): Promise<Learnt> {
  const { task, random, options, people } = lesson;
  await lesson.startBackend();
  const text = await readDocuments(lesson.history.bugs, termsOf, task);
  const { vocabulary } = text;

  const start = (wordWidth: number, words: Float32Array): Workers =>
    workersFor({ design, wordWidth, width: options.width }, words, people.length, random, lesson.runtime);
  const usualWidth = options.width ?? usualWordWidth(design);
  const trial = start(usualWidth, new Float32Array(vocabulary.size * usualWidth));
  const exampleOf = ({ bug, answer }: Fix): Example => ({
    words: vocabulary.encode(readReport(bug, trial.network.positions, (term) => vocabulary.has(term)).terms),
    answer,
  });
  const [older, heldOut] = [lesson.fixes.map(exampleOf), lesson.heldOut.map(exampleOf)];
  const batchSize = batchSizeFor(older.length, options.batch ?? LARGEST_BATCH);

  // Timing a batch now lets the estimate cover the epochs while the word vectors are still being learnt.
  let batchSeconds = 0;
  for (const size of [Math.min(batchSize, WARMING_BATCH), batchSize]) {
    const started = performance.now();
    await trial.learn(older.slice(-size), 0, random);
    batchSeconds = (performance.now() - started) / 1000;
  }
  const secondsAfter = (batchSeconds * (options.epochs ?? SCHEDULE.usualEpochs) * older.length) / batchSize;
  const vectors = await wordVectorsFor(text, usualWidth, lesson, secondsAfter);
  const workers = start(vectors.width, vectors.values);
  const { network, parameters } = workers;

  const score = (examples: Example[]): Promise<Float32Array[]> =>
    inBatches(
      examples.map(({ words }) => words),
      (reports) => logitsOf(network, parameters, reports),
    );
  const loop = await runEpochs(
    {
      parameters,
      batches: () => batchByLength(older, batchSize, random),
      learn: (batch) => workers.learn(batch, LEARNING_RATE, random),
      heldOutLoss: heldOutLoss(lesson, () => score(heldOut)),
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
      flops: parameters.flops((layers) => longest.forward(layers).logits, someWords),
    },
    heldOutScores: await score(heldOut),
    async catchUp() {
      const batchesOf = (examples: Example[]): Example[][] => batchByLength(examples, Math.ceil(batchSize / 2), random);
      const rehearsed = (count: number): Example[] => shuffled(older, random).slice(0, count);
      const report = (fraction: number): Promise<void> => task.report({ stage: 'Learning the newest fixes', fraction });

      // In order of time, so that the temperature is fitted to a network as fresh as the one that will be used.
      const cases: ScoredCase[] = [];
      const size = Math.ceil(heldOut.length / SLICES);
      for (let start = 0; start < heldOut.length; start += size) {
        const slice = heldOut.slice(start, start + size);
        const learnt = [...lesson.fixes, ...lesson.heldOut.slice(0, start)];
        cases.push(...fairCases(await score(slice), lesson.heldOut.slice(start, start + size), learnt));
        for (const batch of batchesOf([...slice, ...rehearsed(2 * size)])) {
          await workers.learn(batch, LEARNING_RATE / 2, random);
          await report(start / heldOut.length / 2);
        }
      }

      const closing = [[...rehearsed(heldOut.length), ...older.slice(-heldOut.length), ...heldOut], heldOut].flatMap(
        batchesOf,
      );
      for (const [n, batch] of closing.entries()) {
        await workers.learn(batch, LEARNING_RATE * (1 - n / closing.length), random);
        await report((1 + (n + 1) / closing.length) / 2);
      }
      return { data: await save(), cases };
    },
  };
}
