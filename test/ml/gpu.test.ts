import * as tf from '@tensorflow/tfjs';
import { expect, test, vi } from 'vitest';
import { workersFor } from '../../src/ml/lab/classifier/training';
import { runningBackend, startBackend } from '../../src/ml/lab/tensor/backends';
import { gpuBackend, readBack } from '../../src/ml/lab/tensor/gpu/device';
import { seededRandom } from '../../src/ml/random';
import { loadRanker } from '../../src/ml/registry';
import { range } from '../../src/shared/collections';
import { startOrSkip } from '../support/backends';
import { historyOf, runtime, trained } from '../support/history';
import { plantedTracker } from '../support/planted';
import { expectClose } from '../support/tensors';

const bugs = plantedTracker({ fixed: 40, open: 4 });
const history = historyOf(bugs.slice(0, 40));
const unseen = historyOf(bugs).bugs.slice(40);
const SMALL = { width: 8, epochs: 1, sampling: 1 };
const chancesOf = async (ranker) =>
  (await ranker.rank(unseen)).flatMap((ranking) =>
    ranking.toSorted((a, b) => a.login.localeCompare(b.login)).map(({ probability }) => probability),
  );

test.for(['atten-crnn', 'cbt-mf', 'sgl', 'ncf', 'grcnn'])(
  '%s learns on the GPU what it does on the CPU, and then ranks the same on both',
  async (model, { skip }) => {
    await startOrSkip('webgpu', skip);
    const onGpu = await trained(model, history, { ...SMALL, backend: 'webgpu' });
    const chances = await chancesOf(onGpu.ranker);
    expect([onGpu.summary.backend, runningBackend()]).toEqual(['webgpu', 'webgpu']);

    const onCpu = await trained(model, history, SMALL);
    expectClose(await chancesOf(onCpu.ranker), chances, 0.02);
    expectClose(await chancesOf(await loadRanker(model, { data: onGpu.data, history, runtime })), chances, 1e-4);
    await startBackend('webgpu', runtime);
  },
);

test('training again leaves no more on the device than the first time did', async ({ skip }) => {
  await startOrSkip('webgpu', skip);
  const held = async () => {
    await trained('cnn', history, { ...SMALL, backend: 'webgpu' });
    return [tf.memory().numTensors, gpuBackend().numDataIds()];
  };
  expect(await held()).toEqual(await held());
});

test('tensors of new sizes reuse the buffers of old ones, and read back at their own size', async ({ skip }) => {
  await startOrSkip('webgpu', skip);
  const doubled = async (length) => (await readBack(() => [tf.mul(tf.tensor1d(range(length)), 2)]))[0];
  await doubled(4000);
  const createBuffer = vi.spyOn(gpuBackend().device, 'createBuffer');
  for (const length of [3999, 3001, 2500])
    expect([...(await doubled(length))]).toEqual(range(length).map((n) => 2 * n));
  expect(createBuffer).not.toHaveBeenCalled();
});

test("a step of Atten-CRNN at the paper's sizes is one submission of at most 50 dispatches", async ({ skip }) => {
  await startOrSkip('webgpu', skip);
  const random = seededRandom(1);
  const blueprint = { design: { text: 'channel', sequence: 'plain' }, wordWidth: 300, width: undefined };
  const workers = workersFor(blueprint, new Float32Array(50 * 300), 5, random, runtime);
  const batch = range(8).map((n) => ({ words: Int32Array.from(range(3 + n)), answer: n % 5 }));
  // The first step reads back another model's weights, and so would a later one if the clock ran.
  vi.setSystemTime(Date.now());
  await workers.learn(batch, 1e-3, random);
  const dispatch = vi.spyOn(GPUComputePassEncoder.prototype, 'dispatchWorkgroups');
  const submit = vi.spyOn(gpuBackend().queue, 'submit');
  await workers.learn(batch, 1e-3, random);
  expect(dispatch.mock.calls.length).toBeGreaterThan(0);
  expect(dispatch.mock.calls.length).toBeLessThanOrEqual(50);
  expect(submit).toHaveBeenCalledOnce();
  vi.restoreAllMocks();
  vi.useRealTimers();
});

// Last, because the device does not come back.
test('when the device is lost, training says so and finishes on the CPU', async ({ skip }) => {
  await startBackend('webgpu', runtime).catch((error) => skip(error.message));
  const notify = vi.spyOn(runtime, 'notify');
  const { device } = gpuBackend();
  const task = { report: async ({ stage }) => stage === 'Epoch 2' && device.destroy() };
  const { summary, ranker } = await trained(
    'cnn',
    historyOf(plantedTracker({ fixed: 120, open: 0 })),
    { width: 32, epochs: 12, backend: 'webgpu' },
    task,
  );
  expect(notify.mock.calls).toEqual([[expect.stringMatching(/^The GPU failed .* went on with/)]]);
  expect(summary).toMatchObject({ epochs: 12, backend: expect.stringMatching(/native|wasm/) });
  expect((await ranker.rank(unseen)).map(([first]) => first.login)).toEqual(bugs.slice(40).map(({ owner }) => owner));
});
