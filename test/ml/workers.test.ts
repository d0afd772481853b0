import { pathToFileURL } from 'node:url';
import { expect, test } from 'vitest';
import { startHelpers } from '../../src/main/jobs/helpers';
import { trainModel } from '../../src/ml/registry';
import { historyOf, runtime, SILENT } from '../support/history';
import { plantedTracker } from '../support/planted';
import { expectClose } from '../support/tensors';

test('a batch shared among threads teaches what it does on one', async ({ skip }) => {
  const helpers = startHelpers(pathToFileURL('out/main/compute-helper.js'));
  skip(helpers.length === 0, 'this computer has one core');
  let shards = 0;
  const counted = helpers.map((helper) => (shard) => helper(shard).finally(() => shards++));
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
