import { pathToFileURL } from 'node:url';
import { expect, test } from 'vitest';
import { startHelpers } from '../../src/main/jobs/helpers';
import { trainWord2vec } from '../../src/ml/lab/text/word2vec';
import { seededRandom } from '../../src/ml/random';
import { trainModel } from '../../src/ml/registry';
import { historyOf, runtime, SILENT } from '../support/history';
import { plantedTracker } from '../support/planted';
import { expectClose } from '../support/tensors';

test('a batch shared among threads teaches what it does on one', async ({ skip }) => {
  const helpers = startHelpers(pathToFileURL('out/main/compute-helper.js'));
  skip(helpers.length === 0, 'this computer has one core');
  let shards = 0;
  const counted = helpers.map((helper) => (job) => helper(job).finally(() => job.shard && shards++));
  const request = {
    model: 'atten-crnn',
    history: historyOf(plantedTracker({ fixed: 900 })),
    backend: 'wasm',
    seed: 1,
    epochs: 1,
    width: 8,
  };
  const alone = await trainModel(request, SILENT, runtime);
  const together = await trainModel(request, SILENT, { ...runtime, helpers: () => counted });
  expect(shards).toBeGreaterThan(20);
  for (const [name, values] of Object.entries(alone.data.arrays)) expectClose(together.data.arrays[name], values, 2e-3);
});

test('word2vec gives the very same vectors on one to four threads', async () => {
  const random = seededRandom(1);
  const documents = Array.from({ length: 500 }, () => new Int32Array(30).map(() => 200 ** random()));
  const helpers = startHelpers(pathToFileURL('out/main/compute-helper.js'), 4);
  const options = { vocabularySize: 200, width: 10, words: 60_000, onProgress: async () => {} };
  const learnt = (count) =>
    trainWord2vec(documents, { ...options, random: seededRandom(2), helpers: helpers.slice(0, count) });
  const alone = await learnt(0);
  for (const count of [1, 2, 3]) expect(await learnt(count)).toEqual(alone);
});
