import fc from 'fast-check';
import { expect, test } from 'vitest';
import { dot } from '../../src/ml/arithmetic';
import { runEpochs } from '../../src/ml/lab/tensor/training-loop';
import { readReport } from '../../src/ml/lab/text/reading';
import { standardiseVectors, trainWord2vec } from '../../src/ml/lab/text/word2vec';
import { seededRandom } from '../../src/ml/random';
import { termOf, tokenise } from '../../src/ml/text/tokens';
import { draft, SILENT } from '../support/history';

test('tokens are stems with their ranges, without stop words or digits', () => {
  const text = '😀 The 3 Editors crashed';
  expect(tokenise(text).map(({ term, start, end }) => [term, text.slice(start, end)])).toEqual([
    ['editor', 'Editors'],
    ['crash', 'crashed'],
  ]);
  expect(tokenise('打印失败').map(({ term }) => term)).toEqual(['打印', '印失', '失败']);
});

test("any token's range holds the word that it came from", () => {
  fc.assert(
    fc.property(fc.string({ unit: fc.constantFrom(...'abcÜß 9-_.\n海龟𠀀😀'), size: 'medium' }), (text) => {
      for (const { term, start, end } of tokenise(text))
        expect([text.slice(start, end), termOf(text.slice(start, end))]).toContain(term);
    }),
    { seed: 1 },
  );
});

test('a long report is cut, but never its component', () => {
  const reading = readReport(draft('kettle', { description: 'steam '.repeat(300), component: 'UI' }), 200, () => true);
  expect(reading.terms).toHaveLength(200);
  expect(reading.terms.slice(-3)).toEqual(['quill', 'user', 'interfac']);
  expect(reading.cutAt).toBe(196 * 'steam '.length);
});

test('word2vec finds planted synonyms', async () => {
  // Words 2n and 2n + 1 never meet, but stand among the same three others.
  const [pairs, width] = [10, 24];
  const random = seededRandom(1);
  const documents = Array.from({ length: 3000 }, (_, n) => {
    const context = () => 2 * pairs + 3 * (n % pairs) + Math.floor(random() * 3);
    return Int32Array.of(context(), context(), 2 * (n % pairs) + Number(random() < 0.5), context(), context());
  });
  const vectors = await trainWord2vec(documents, {
    vocabularySize: 5 * pairs,
    width,
    words: 300_000,
    random,
    helpers: [],
    onProgress: async () => {},
  });
  standardiseVectors(vectors, width, 1);
  const words = [...Array(2 * pairs).keys()];
  const closeness = (a, b) => dot(vectors, a * width, vectors, b * width, width);
  const nearest = words.map(
    (word) => words.filter((other) => other !== word).sort((a, b) => closeness(word, b) - closeness(word, a))[0],
  );
  expect(nearest).toEqual(words.map((word) => word ^ 1));
});

test('training stops once validation stops improving, and keeps the best weights', async () => {
  let weights = { steps: 0 };
  const learner = {
    parameters: { read: async () => ({ ...weights }), write: (best) => (weights = { ...weights, ...best }) },
    batches: () => [1],
    learn: () => weights.steps++,
    heldOutLoss: async () => Math.abs(weights.steps - 4),
  };
  const run = (options) =>
    runEpochs(learner, { mostEpochs: 30, patience: 2, usualEpochs: 5 }, { task: SILENT, options });
  expect(await run({})).toMatchObject({ epochs: 6, bestEpoch: 4, losses: [3, 2, 1, 0, 1, 2] });
  expect(weights.steps).toBe(4);
  expect((await run({ epochs: 9 })).epochs).toBe(9);
  expect(weights.steps).toBe(13);
});
