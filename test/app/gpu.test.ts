// What `auto` does on a computer where a GPU won the trial. The GPU here may be a software one.
import { resolve } from 'node:path';
import { expect, test } from 'vitest';
import { version } from '../../package.json';
import { WORTH_STARTING } from '../../src/main/app/ranking/gpu-ranker';
import { nodeHost } from '../../src/main/cli/node-host';
import { startOrSkip } from '../support/backends';
import { plantedTracker } from '../support/planted';
import { newProject } from '../support/project';
import { expectClose } from '../support/tensors';

const SMALL = { model: 'cnn', width: 8, epochs: 1 };
const ids = Array.from({ length: WORTH_STARTING + 300 }, (_, n) => String(1 + (n % 50)));

/** `seen` lists the work sent to the GPU's processes, each of which dies on being sent `fatal`. */
async function projectWithGpu(fatal) {
  const seen = { works: [], open: 0 };
  const project = newProject({
    async launchCompute(needsWebGpu) {
      const link = await nodeHost(resolve('.'), false).launchCompute(needsWebGpu);
      if (!needsWebGpu) return link;
      seen.open++;
      link.onClose(() => seen.open--);
      function send(message) {
        seen.works.push(message.name);
        if (message.name === fatal) link.close();
        else link.send(message);
      }
      return { ...link, send };
    },
  });
  project.write('backend-node.json', JSON.stringify({ version, at: Date.now(), gpu: { name: 'webgpu', reason: '' } }));
  await project.importBugs(plantedTracker({ fixed: 50 }));
  return { project, seen };
}

async function expectRankedAsAlone(project) {
  const chancesIn = (suggestions) =>
    suggestions.flatMap(({ candidates }) => candidates.map((each) => each.probability));
  const together = await project.call('suggest', { ids, model: 'cnn' });
  const alone = await project.call('suggest', { ids: ids.slice(-10), model: 'cnn' });
  expectClose(chancesIn(together.slice(-10)), chancesIn(alone), 1e-4);
}

test('a long run of rankings moves to the GPU, whose process ends with the project', async ({ skip }) => {
  await startOrSkip('webgpu', skip);
  const { project, seen } = await projectWithGpu();
  await project.run('startTraining', { ...SMALL, backend: 'wasm' });
  await project.call('suggest', { ids: ids.slice(0, 100), model: 'cnn' });
  expect(seen.works).toEqual([]);
  await expectRankedAsAlone(project);
  expect(seen).toEqual({ works: ['loadRanker', 'rank', 'rank', 'rank'], open: 1 });
  await project.call('closeProject');
  await expect.poll(() => seen.open).toBe(0);
});

test("if the GPU's process dies while ranking, the CPU gives the same answers", async () => {
  const { project, seen } = await projectWithGpu('loadRanker');
  await project.run('startTraining', { ...SMALL, backend: 'wasm' });
  await expectRankedAsAlone(project);
  expect(seen.works).toEqual(['loadRanker']);
});

test("if the GPU's process dies while training, the CPU takes over and says so", async () => {
  const { project } = await projectWithGpu('train');
  expect(await project.run('startTraining', SMALL)).toMatchObject({ backend: expect.stringMatching(/native|wasm/) });
  expect((await project.call('status')).jobs.at(-1).notices).toEqual([expect.stringMatching(/^The CPU took over/)]);
});
