// Each model's own mathematics, on a case small enough to work out on paper.
import * as tf from '@tensorflow/tfjs';
import fc from 'fast-check';
import { beforeEach, describe, expect, test } from 'vitest';
import { relevance } from '../../src/ml/lab/bert/model';
import { filterTopics } from '../../src/ml/lab/cbcf/model';
import { tfIdf } from '../../src/ml/lab/cbr/model';
import { Svm } from '../../src/ml/lab/cbr/svm';
import { cleaned, propagate as ngcf, sampleByPrototype } from '../../src/ml/lab/cbt-mf/model';
import { normalisedAdjacency } from '../../src/ml/lab/graph/adjacency';
import { cluster } from '../../src/ml/lab/graph/clusters';
import { bprLoss } from '../../src/ml/lab/graph/embedding';
import { collaborationOf, STEPS } from '../../src/ml/lab/grcnn/collaboration';
import { developerVectors, shapesOf } from '../../src/ml/lab/grcnn/model';
import { propagate } from '../../src/ml/lab/lightgcn/model';
import { matcher } from '../../src/ml/lab/ncf/model';
import { contrast } from '../../src/ml/lab/sgl/model';
import { sparseOf, sparseProduct } from '../../src/ml/lab/tensor/sparse';
import { seededRandom, uniformArray } from '../../src/ml/random';
import { range } from '../../src/shared/collections';
import { DAY, HOUR } from '../../src/shared/time';
import { BACKENDS, startOrSkip } from '../support/backends';
import { SILENT } from '../support/history';
import { attentionOver, plainLstm } from '../support/plain-networks';
import { expectClose, someWeights } from '../support/tensors';

const column = (...values) => tf.tensor2d(values, [values.length, 1]);
const expectValues = async (tensor, expected) => expectClose(await tensor.data(), expected);
const ROOT_HALF = Math.SQRT1_2;

describe.each(BACKENDS)('on %s', (backend) => {
  beforeEach(({ skip }) => startOrSkip(backend, skip));
  // One person, who fixed two bugs: each edge weighs 1 / sqrt(2 · 1).
  const star = normalisedAdjacency(3, [
    [0, 1],
    [0, 2],
  ]);

  test('LightGCN averages a vector with its sums over neighbours', async () => {
    // From (1, 2, 4) the first sum is (6, 1, 1) / √2, and the second (1, 3, 3).
    await expectValues(propagate(star, column(1, 2, 4), 2), [
      (2 + 6 * ROOT_HALF) / 3,
      (5 + ROOT_HALF) / 3,
      (7 + ROOT_HALF) / 3,
    ]);
  });

  test("CBT-MF's layer is NGCF's, joined to its input", async () => {
    const layers = { nodes: column(1, 2, -4), sum0: column(2), affinity0: column(3) };
    // Before the leak: 2·(h + s) + 3·h·s, with s = (−2, 1, 1) / √2.
    await expectValues(ngcf(layers, star, 1), [
      1,
      0.2 * (2 - 10 * ROOT_HALF),
      2,
      4 + 8 * ROOT_HALF,
      -4,
      0.2 * (-8 - 10 * ROOT_HALF),
    ]);
  });

  test('BPR is the log-loss of the gap, plus L2', async () => {
    const nodes = column(2, 1.5, 1);
    await expectValues(bprLoss({ nodes }, nodes, [[0, 1, 2]]), [Math.log(1 + Math.exp(-1)) + 1e-4 * 7.25]);
  });

  test("SGL's contrast is InfoNCE over cosines at temperature 0.2", async () => {
    // The cosines are (1, 0.6) in the first row and (0, 0.8) in the second.
    const loss = contrast(
      tf.tensor2d([
        [2, 0],
        [0, 3],
      ]),
      tf.tensor2d([
        [5, 0],
        [3, 4],
      ]),
    );
    await expectValues(loss, [(Math.log(1 + Math.exp(-2)) + Math.log(1 + Math.exp(-4))) / 2]);
  });

  test('NCF adds a product branch to an MLP', async () => {
    const layers = {
      first: column(1, -1),
      firstBias: column(0),
      second: column(2),
      secondBias: column(1),
      last: column(1, 10),
      lastBias: column(0.5),
    };
    // For (p, q) and (b, c) that is p·b + 10·(2·relu(q − c) + 1) + 0.5.
    await expectValues(
      matcher.table(
        layers,
        tf.tensor2d([
          [2, 3],
          [-1, 0],
        ]),
        tf.tensor2d([[4, 1]]),
      ),
      [58.5, 6.5],
    );
  });

  test('GRCNN convolves each snapshot, runs along each scale, and attends across the scales', async () => {
    const shapes = shapesOf(2, 3, 3);
    const weights = someWeights(shapes);
    const layersNow = () =>
      Object.fromEntries(Object.keys(shapes).map((name) => [name, tf.tensor2d(weights[name], shapes[name])]));
    const nodes = 3 * STEPS * 2;
    const activity = uniformArray(nodes, 1, seededRandom(1));
    // Two people who meet in every snapshot: a convolution takes the mean of the two.
    const edges = range(nodes).flatMap((node) =>
      node % 2
        ? [[node, node]]
        : [
            [node, node],
            [node, node + 1],
          ],
    );
    const actual = await developerVectors(layersNow(), {
      adjacency: normalisedAdjacency(nodes, edges),
      activity,
    }).data();

    await tf.setBackend('cpu');
    const layers = layersNow();
    const convolve = (name, rows) =>
      tf.relu(tf.add(tf.matMul(tf.mean(rows, 0, true), layers[name]), layers[`${name}Bias`]));
    const snapshot = (n) =>
      convolve(
        'second',
        convolve(
          'first',
          tf.add(layers.people, tf.matMul(column(activity[2 * n], activity[2 * n + 1]), layers.activity)),
        ),
      );
    const states = tf.concat(
      range(3).map((scale) =>
        tf.slice(
          plainLstm(layers, 'lstm', tf.concat(range(STEPS).map((step) => snapshot(scale * STEPS + step)))),
          STEPS - 1,
          1,
        ),
      ),
    );
    await expectValues(
      tf.add(layers.people, tf.sum(tf.mul(states, attentionOver(layers, 'scales', states)), 0, true)),
      actual,
    );
  });

  test('a sparse product has the values and the gradient of the dense one', async () => {
    const entry = fc.tuple(fc.nat(3), fc.integer({ min: -3, max: 3 }));
    await fc.assert(
      fc.asyncProperty(fc.array(fc.array(entry, { maxLength: 5 }), { minLength: 1, maxLength: 5 }), async (rows) => {
        const matrix = tf.tensor2d(
          rows.map((row) =>
            range(4).map((at) => row.reduce((total, [to, value]) => total + (to === at ? value : 0), 0)),
          ),
        );
        const input = tf.tensor2d(uniformArray(12, 1, seededRandom(2)), [4, 3]);
        const [fast, plain] = [(x) => sparseProduct(sparseOf(rows), x), (x) => tf.matMul(matrix, x)];
        await expectValues(fast(input), await plain(input).data());
        const slopeOf = (multiply) => tf.grad((x) => tf.sum(tf.tanh(multiply(x))))(input);
        await expectValues(slopeOf(fast), await slopeOf(plain).data());
      }),
      { seed: 1, numRuns: 15 },
    );
  });
});

test("CBT-MF cleans hashes and humps, and samples within and across a fix's prototype", () => {
  expect(cleaned('NullPointer at 0x7fa3 in 3f2a9c41d, facade')).toBe('Null Pointer at   in  , facade');
  const graph = {
    edges: [
      [0, 10],
      [1, 11],
      [0, 20],
      [2, 21],
    ],
  };
  const triples = sampleByPrototype(graph, [1, 1, 2, 2], 5, seededRandom(1));
  expect(
    triples.map(([person, liked, disliked]) => [person, Math.floor(liked / 10), Math.floor(disliked / 10)]),
  ).toEqual(
    [
      [0, 1, 2],
      [1, 1, 2],
      [0, 2, 1],
      [2, 2, 1],
    ].flatMap((triple) => Array(5).fill(triple)),
  );
});

test('k-means++ finds separate groups, and no more centres than there are distinct points', async () => {
  const points = [0, 2, 100, 102, 1000].map((x) => Float32Array.of(x));
  const { centres, labels } = await cluster(points, 3, seededRandom(1), SILENT);
  expect(labels.map((label) => centres[label][0])).toEqual([1, 1, 101, 101, 1000]);
  expect((await cluster([points[0], points[0]], 3, seededRandom(1), SILENT)).centres).toHaveLength(1);
});

test("CBR's features are damped TF-IDF, and its SVM reaches the squared hinge's minimum", () => {
  const [twice, once] = [2 * (1 + Math.LN2), 3];
  const length = Math.hypot(twice, once);
  expectClose(tfIdf(Int32Array.of(0, 1, 0), Float32Array.of(2, 3)).flat(), [0, twice / length, 1, once / length, 2, 1]);
  // With x = 1 for and x = −2 against, w²/2 + C(1 − w)² is least at w = 2C / (1 + 2C), where x = −2 is past its margin.
  const svm = new Svm(
    [
      { row: [[0, -2]], answer: 1 },
      { row: [[0, 1]], answer: 0 },
    ],
    1,
    2,
    1.5,
  );
  for (const step of range(100)) svm.learn(step % 2);
  expectClose(svm.weights, [0.75, -0.75]);
});

test('CBCF lends a person the topics of those like them', () => {
  // The squared cosine is 1/2, so the first expects (5/3, 1/3) and the second (4/3, 2/3).
  const table = filterTopics([Float32Array.of(2, 0), Float32Array.of(1, 1)]);
  expectClose(
    table.flatMap((row) => [...row]),
    [5 / 9, 4 / 9, 1 / 3, 2 / 3],
  );
});

test("BERT's relevance is the mean of a person's five best cosines", () => {
  const vectors = Float32Array.of(0.9, 0.1, 0.8, 0.7, 0.6, 0.5, 1);
  expectClose(relevance(Float32Array.of(1), { vectors, fixers: Float32Array.of(0, 0, 0, 0, 0, 0, 1) }, 2), [0.7, 0.2]);
});

test("GRCNN's snapshots count earlier deeds only, and join those who shared a bug", () => {
  const now = 100 * DAY;
  const comments = [
    { author: 'bo', at: now - HOUR / 2 },
    { author: 'bo', at: now + HOUR },
  ];
  const bug = { reporter: 'ada', filedAt: now - 2.5 * DAY, comments, fixer: null, closedAt: null };
  const { activity, adjacency } = collaborationOf([bug], ['ada', 'bo'])(now);
  const node = (scale, step, person) => (scale * STEPS + step) * 2 + person;
  expect([...activity.keys()].filter((n) => activity[n] > 0)).toEqual([
    node(0, 3, 1),
    node(1, 1, 0),
    node(1, 3, 1),
    node(2, 3, 0),
    node(2, 3, 1),
  ]);
  const neighbours = (n) => [...adjacency.columns.subarray(adjacency.starts[n], adjacency.starts[n + 1])];
  expect(neighbours(node(0, 3, 1))).toEqual([node(0, 3, 1), node(0, 3, 0)]);
  expect(neighbours(node(0, 2, 1))).toEqual([node(0, 2, 1)]);
});
