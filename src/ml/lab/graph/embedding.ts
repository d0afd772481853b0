// Models that learn a vector for each node of the graph of fixes: the people first, then the bugs.
import * as tf from '@tensorflow/tfjs';
import { z } from 'zod';
import { chunks, countBy, range } from '../../../shared/collections';
import type { PastBug } from '../../../shared/history';
import { addScaled, centreRows } from '../../arithmetic';
import type { Model, Source } from '../../model';
import { type Random, shuffled } from '../../random';
import { heldOutLoss, inBatches, type Learnt, type Lesson, modelOf, type Scorer } from '../published';
import { ensureBackend } from '../tensor/backends';
import { rowProducts, softplus } from '../tensor/layers';
import { countOf, Parameters, randomWeights } from '../tensor/parameters';
import { product } from '../tensor/products';
import { splitRows } from '../tensor/sequences';
import { pickRows, type SparseRow } from '../tensor/sparse';
import { batchSizeFor, runEpochs } from '../tensor/training-loop';
import type { Layers, Shapes, Weights } from '../tensor/types';
import type { Edge } from './adjacency';
import { placementAmong } from './placement';

const WIDTH = 64;
const LARGEST_BATCH = 8192;
const LEARNING_RATE = 0.01;
const L2 = 1e-4;
const SCHEDULE = { mostEpochs: 60, patience: 3, usualEpochs: 10 };

export interface Graph {
  people: number;
  nodes: number;
  width: number;
  /** From a person to a bug that they fixed. */
  edges: Edge[];
}

/** As nodes: a person, a bug that suits them, and one that does not. */
export type Triple = [person: number, liked: number, disliked: number];

/** How a person's vector and a bug's give a score. */
export interface Matcher {
  shapes(width: number): Shapes;
  /** [bug, person] */
  table(layers: Layers, people: tf.Tensor2D, bugs: tf.Tensor2D): tf.Tensor2D;
}

export interface Plan {
  /** `nodes` is the table of starting vectors, by default [node, width]. */
  shapes?: Shapes;
  /** Replaces a random start. */
  weights?: Weights;
  /** One epoch's. */
  triples(): Triple[];
  embed(layers: Layers): tf.Tensor2D;
  loss(layers: Layers, vectors: tf.Tensor2D, batch: Triple[]): tf.Tensor;
}

const INNER_PRODUCT: Matcher = {
  shapes: () => ({}),
  table: (_, people, bugs) => product(bugs, tf.transpose(people)),
};

export function rowsOf(matrix: tf.Tensor2D, batch: Triple[]): tf.Tensor2D[] {
  return range(3).map((role) =>
    pickRows(
      matrix,
      batch.map((triple) => triple[role]),
    ),
  );
}

/** Bayesian personalised ranking, with L2 on the batch's starting vectors. */
export function bprLoss(layers: Layers, vectors: tf.Tensor2D, batch: Triple[]): tf.Tensor {
  const [person, liked, disliked] = rowsOf(vectors, batch);
  const penalty = tf.sum(tf.square(pickRows(layers.nodes, batch.flat())));
  return tf.add(tf.mean(softplus(rowProducts(person, tf.sub(disliked, liked)))), tf.mul(penalty, L2 / batch.length));
}

/** Each fix against some bugs drawn from those that others fixed. */
export function againstRandomBugs({ edges }: Graph, negatives: number, random: Random): Triple[] {
  return edges.flatMap(([person, bug]) =>
    range(negatives).flatMap((): Triple[] => {
      const [fixer, other] = edges[Math.floor(random() * edges.length)];
      return fixer === person ? [] : [[person, bug, other]];
    }),
  );
}

const settingsSchema = z.object({ bugs: z.array(z.string()), width: z.int().positive() });

/** Scores placed reports from the nodes' final vectors. */
function matching(
  matcher: Matcher,
  { vectors, ...weights }: Weights,
  people: number,
  width: number,
): { score(places: SparseRow[]): Promise<Float32Array[]>; flops(): number } {
  const parameters = new Parameters(
    { ...matcher.shapes(width), people: [people, width], priors: [1, people] },
    { ...weights, people: vectors.subarray(0, people * width) },
  );
  const table = (places: SparseRow[]) => (layers: Layers) => {
    const bugs = new Float32Array(places.length * width);
    for (const [n, place] of places.entries())
      for (const [bug, share] of place) addScaled(bugs, n * width, vectors, (people + bug) * width, width, share);
    return tf.add(matcher.table(layers, layers.people, tf.tensor2d(bugs, [places.length, width])), layers.priors);
  };
  return {
    score: async (places) => splitRows((await parameters.evaluate((layers) => [table(places)(layers)]))[0], people),
    flops: () => parameters.flops(table([[]])),
  };
}

type Planner = (graph: Graph, lesson: Lesson) => Plan | Promise<Plan>;

async function learn(planFor: Planner, matcher: Matcher, lesson: Lesson): Promise<Learnt> {
  const { fixes, options, random } = lesson;
  await lesson.startBackend();
  const people = lesson.people.length;
  const graph: Graph = {
    people,
    nodes: people + fixes.length,
    width: options.width ?? WIDTH,
    edges: fixes.map(({ answer }, n) => [answer, people + n]),
  };
  const plan = await planFor(graph, lesson);
  const shapes: Shapes = { nodes: [graph.nodes, graph.width], ...plan.shapes };
  const parameters = new Parameters(shapes, { ...randomWeights(shapes, random), ...plan.weights });
  const places = lesson.heldOut.map(({ bug }) => bug).map(placementAmong(fixes.map(({ bug }) => bug)));

  // The losses rank bugs for a person. By Bayes' rule, ranking people for a bug also takes how much each one fixes.
  const counts = countBy(fixes, ({ answer }) => answer);
  const priors = Float32Array.from(range(people), (person) => Math.log(0.5 + (counts.get(person) ?? 0)));

  async function finish(): Promise<{ arrays: Weights; width: number } & ReturnType<typeof matching>> {
    const [vectors] = await parameters.evaluate((layers) => [plan.embed(layers)]);
    const width = vectors.length / graph.nodes;
    // BPR leaves each person's mean score free. It is taken out, and `priors` stand in its place.
    if (matcher === INNER_PRODUCT) centreRows(vectors.subarray(people * width), width);
    const arrays = { vectors, priors, ...(await parameters.read(Object.keys(matcher.shapes(width)))) };
    return { arrays, width, ...matching(matcher, arrays, people, width) };
  }

  const loop = await runEpochs(
    {
      parameters,
      batches() {
        const triples = shuffled(plan.triples(), random);
        return chunks(triples, batchSizeFor(triples.length, options.batch ?? LARGEST_BATCH));
      },
      learn: (batch) => parameters.descend((layers) => plan.loss(layers, plan.embed(layers), batch), LEARNING_RATE),
      heldOutLoss: heldOutLoss(lesson, async () => inBatches(places, (await finish()).score)),
    },
    SCHEDULE,
    lesson,
  );
  const { arrays, width, score, flops } = await finish();
  return {
    data: { settings: { bugs: fixes.map(({ bug }) => bug.id), width }, arrays },
    loop,
    cost: { parameters: countOf(shapes), flops: flops() },
    heldOutScores: await inBatches(places, score),
  };
}

async function load(matcher: Matcher, { data, history }: Source, people: string[]): Promise<Scorer> {
  const { bugs, width } = settingsSchema.parse(data.settings);
  await ensureBackend();
  const byId = new Map(history.bugs.map((bug) => [bug.id, bug]));
  const place = placementAmong(bugs.map((id) => byId.get(id) as PastBug));
  const { score } = matching(matcher, data.arrays, people.length, width);
  return { score: (reports) => score(reports.map(place)) };
}

export function embeddingModel(planFor: Planner, matcher: Matcher = INNER_PRODUCT): Model {
  return modelOf({
    learn: (lesson) => learn(planFor, matcher, lesson),
    load: (source, people) => load(matcher, source, people),
  });
}
