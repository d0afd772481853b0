import * as tf from '@tensorflow/tfjs';
import { z } from 'zod';
import { chunks, range } from '../../../shared/collections';
import type { Report } from '../../../shared/history';
import { joinRows, startsOf } from '../../arithmetic';
import type { Model } from '../../model';
import { shuffled } from '../../random';
import { heldOutLoss, modelOf } from '../published';
import { ensureBackend } from '../tensor/backends';
import { attention, attentionShapes, dense, denseShapes, lstm, lstmShapes, meanCrossEntropy } from '../tensor/layers';
import { countOf, Parameters, randomWeights } from '../tensor/parameters';
import { product } from '../tensor/products';
import { lastOfRuns, sumOverRuns } from '../tensor/runs';
import { splitRows } from '../tensor/sequences';
import { pickRows, sparseProduct } from '../tensor/sparse';
import { batchSizeFor, runEpochs } from '../tensor/training-loop';
import type { Layers, Shapes } from '../tensor/types';
import { Vocabulary } from '../text/vocabulary';
import { meanVector, termsOf } from '../text/word-vectors';
import { collaborationOf, SCALES, type Snapshots, STEPS } from './collaboration';

const WIDTH = 64;
const LARGEST_BATCH = 128;
const LEARNING_RATE = 0.01;
const SCHEDULE = { mostEpochs: 40, patience: 3, usualEpochs: 10 };

const size = z.int().positive();
const settingsSchema = z.object({ terms: z.array(z.string()), wordWidth: size, width: size });

export function shapesOf(people: number, wordWidth: number, width: number): Shapes {
  return {
    people: [people, width],
    activity: [1, width],
    ...denseShapes('first', width, width),
    ...denseShapes('second', width, width),
    ...lstmShapes('lstm', width, width),
    ...attentionShapes('scales', width),
    ...denseShapes('bug', wordWidth, width),
  };
}

/** Two graph convolutions in each snapshot, an LSTM along each scale, and attention across the scales. */
export function developerVectors(layers: Layers, { adjacency, activity }: Snapshots): tf.Tensor2D {
  const [people] = layers.people.shape;
  const identities = pickRows(
    layers.people,
    range(activity.length).map((node) => node % people),
  );
  let nodes = tf.add<tf.Tensor2D>(identities, product(tf.tensor2d(activity, [activity.length, 1]), layers.activity));
  for (const name of ['first', 'second']) nodes = tf.relu(dense(layers, name, sparseProduct(adjacency, nodes)));
  const timelines = range(people).flatMap((person) =>
    SCALES.map((_, scale) => Int32Array.from(range(STEPS), (step) => (scale * STEPS + step) * people + person)),
  );
  const { outputs, starts } = lstm(layers, 'lstm', nodes, timelines);
  const states = lastOfRuns(outputs, starts);
  const byPerson = startsOf(range(people).map(() => SCALES.length));
  return tf.add(layers.people, sumOverRuns(tf.mul(states, attention(layers, 'scales', states, byPerson)), byPerson));
}

function logitsOf(layers: Layers, snapshots: Snapshots, bugs: Float32Array[]): tf.Tensor2D {
  const vectors = tf.tanh(dense(layers, 'bug', tf.tensor2d(joinRows(bugs), [bugs.length, bugs[0].length])));
  return product(vectors, tf.transpose(developerVectors(layers, snapshots)));
}

async function score(parameters: Parameters, snapshots: Snapshots, bugs: Float32Array[]): Promise<Float32Array[]> {
  if (bugs.length === 0) return [];
  const [logits] = await parameters.evaluate((layers) => [logitsOf(layers, snapshots, bugs)]);
  return splitRows(logits, logits.length / bugs.length);
}

export const model: Model = modelOf({
  async learn(lesson) {
    const { history, people, options, random } = lesson;
    await lesson.startBackend();
    const width = options.width ?? WIDTH;
    const { vocabulary, vectors } = await lesson.words(termsOf, width);
    const vectorOf = (bug: Report): Float32Array => meanVector(vectors, vocabulary.encode(termsOf(bug)));
    const snapshotsAt = collaborationOf(history.bugs, people);
    const shapes = shapesOf(people.length, vectors.width, width);
    const parameters = new Parameters(shapes, randomWeights(shapes, random));

    // Bugs filed together share the snapshots from before the first of them.
    const byFiling = lesson.fixes.toSorted((a, b) => a.bug.filedAt - b.bug.filedAt);
    const batches = chunks(byFiling, batchSizeFor(byFiling.length, options.batch ?? LARGEST_BATCH)).map((fixes) => ({
      snapshots: snapshotsAt(fixes[0].bug.filedAt),
      bugs: fixes.map(({ bug }) => vectorOf(bug)),
      answers: fixes.map(({ answer }) => answer),
    }));
    const latest = snapshotsAt(lesson.fixes[lesson.fixes.length - 1].bug.closedAt);
    const heldOut = lesson.heldOut.map(({ bug }) => vectorOf(bug));
    const loop = await runEpochs(
      {
        parameters,
        batches: () => shuffled(batches, random),
        learn: ({ snapshots, bugs, answers }) =>
          parameters.descend((layers) => meanCrossEntropy(logitsOf(layers, snapshots, bugs), answers), LEARNING_RATE),
        heldOutLoss: heldOutLoss(lesson, () => score(parameters, latest, heldOut)),
      },
      SCHEDULE,
      lesson,
    );
    const flops = parameters.flops((layers) => logitsOf(layers, latest, batches[0].bugs.slice(0, 1)));
    return {
      data: {
        settings: { terms: vocabulary.terms, wordWidth: vectors.width, width },
        arrays: { ...(await parameters.read()), words: vectors.values },
      },
      loop,
      cost: { parameters: countOf(shapes), flops },
      heldOutScores: await score(parameters, latest, heldOut),
    };
  },

  async load({ data: { settings, arrays }, history }, people) {
    const { terms, wordWidth, width } = settingsSchema.parse(settings);
    await ensureBackend();
    const vocabulary = new Vocabulary(terms);
    const parameters = new Parameters(shapesOf(people.length, wordWidth, width), arrays);
    const snapshots = collaborationOf(history.bugs, people)(history.now + 1);
    const vectorOf = (report: Report): Float32Array =>
      meanVector({ width: wordWidth, values: arrays.words }, vocabulary.encode(termsOf(report)));
    return { score: (reports) => score(parameters, snapshots, reports.map(vectorOf)) };
  },
});
