// Which back end `auto` means on this computer, and what happens when it fails.
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { z } from 'zod';
import { version } from '../../../../package.json';
import { startBackend } from '../../../ml/lab/tensor/backends';
import { MODELS } from '../../../ml/registry';
import {
  BACKEND_NAMES,
  type BackendChoice,
  type BackendInUse,
  type BackendName,
  type BackendSurvey,
  type BackendTrial,
  BackendUnavailable,
  GPU_BACKENDS,
} from '../../../shared/backends';
import { getOrCreate } from '../../../shared/collections';
import { messageOf, UserError } from '../../../shared/errors';
import type { ModelName, TrainingOptions } from '../../../shared/models';
import { DAY } from '../../../shared/time';
import { ComputeLost, compute, type JobControl } from '../../jobs/compute';
import { nodeRuntime } from '../../jobs/node-runtime';
import type { Host } from '../host';

const REMEMBERED_FOR = 30 * DAY;

const verdictSchema = z.object({
  version: z.literal(version),
  at: z.number(),
  /** The GPU back end that beat the CPU, if one did. */
  gpu: z.object({ name: z.enum(BACKEND_NAMES), reason: z.string() }).nullable(),
});

/** The app and the command line reach the GPU in different ways, so each has a verdict of its own. */
const verdictPath = (host: Host): string =>
  join(host.dataFolder, `backend-${process.versions.electron ? 'app' : 'node'}.json`);

const verdicts = new WeakMap<Host, Promise<BackendInUse | null>>();
const recalled = new WeakMap<Host, BackendInUse | null>();

/** One at a time, so that none slows another. */
async function trialsOf(host: Host, names: BackendName[]): Promise<BackendTrial[]> {
  const trials: BackendTrial[] = [];
  for (const name of names) {
    const crashed = (error: unknown): BackendTrial => ({
      name,
      isUsable: false,
      finding: messageOf(error),
      bugsPerSecond: null,
    });
    trials.push(await compute(host, name, 'tryBackend', name).catch(crashed));
  }
  return trials;
}

/** The CPU is timed only if there is a GPU to compare it with, or `isThorough`. */
async function judge(host: Host, isThorough: boolean): Promise<{ gpu: BackendInUse | null; trials: BackendTrial[] }> {
  const trials = await trialsOf(host, GPU_BACKENDS);
  if (isThorough || trials.some(({ isUsable }) => isUsable)) trials.push(...(await trialsOf(host, ['native', 'wasm'])));
  const [{ name, isUsable, finding }] = trials.toSorted((a, b) => (b.bugsPerSecond ?? 0) - (a.bugsPerSecond ?? 0));
  const gpu =
    isUsable && GPU_BACKENDS.includes(name) ? { name, reason: `${finding} It was the fastest in a trial.` } : null;
  try {
    mkdirSync(host.dataFolder, { recursive: true });
    writeFileSync(verdictPath(host), JSON.stringify({ version, at: Date.now(), gpu }));
  } catch {
    // The trial is made again next time.
  }
  return { gpu, trials };
}

/** Undefined if this version has no fresh verdict. */
function recall(host: Host): BackendInUse | null | undefined {
  try {
    const { at, gpu } = verdictSchema.parse(JSON.parse(readFileSync(verdictPath(host), 'utf8')));
    return Date.now() - at < REMEMBERED_FOR ? gpu : undefined;
  } catch {
    return undefined;
  }
}

function fastestGpu(host: Host): Promise<BackendInUse | null> {
  return getOrCreate(verdicts, host, async () => {
    const gpu = recall(host);
    return gpu === undefined ? (await judge(host, false)).gpu : gpu;
  });
}

/** For work that is too short to be worth a trial. */
export async function rememberedGpu(host: Host): Promise<BackendInUse | null> {
  return verdicts.get(host) ?? getOrCreate(recalled, host, () => recall(host) ?? null);
}

export async function backendInUse(host: Host): Promise<BackendInUse> {
  return (await fastestGpu(host)) ?? compute(host, 'auto', 'probeBackend', null);
}

/** Tries and times every back end afresh. */
export async function surveyBackends(host: Host): Promise<BackendSurvey> {
  const { gpu, trials } = await judge(host, true);
  verdicts.set(host, Promise.resolve(gpu));
  return { inUse: await backendInUse(host), trials };
}

/** Does the work on the back end that was asked for. Under `auto`, a GPU that will not start gives way to the CPU. */
export async function onBestBackend<Output>(
  host: Host,
  { models, backend, wordVectors }: TrainingOptions & { models: ModelName[] },
  control: JobControl,
  work: (backend: BackendChoice) => Promise<Output>,
): Promise<Output> {
  const readsFiles = wordVectors !== undefined || models.some((name) => MODELS[name].usesEncoder);
  const mayUseGpu = backend === 'auto' && !readsFiles && models.some((name) => MODELS[name].usesTensors);
  const gpu = mayUseGpu ? await fastestGpu(host) : null;
  if (!gpu) return work(backend);
  try {
    return await work(gpu.name);
  } catch (error) {
    const isGpusFault = error instanceof ComputeLost || error instanceof BackendUnavailable;
    if (!isGpusFault || control.signal.aborted) throw error;
    control.onNotice(`The CPU took over from the GPU. ${messageOf(error)}`);
    return work('auto');
  }
}

/** Ranking runs in the core, which a fault in native code would take down. Only a command may risk that. */
export async function rankOn(host: Host, backend: BackendName): Promise<void> {
  if (host.isInteractive) throw new UserError('Only the command line can choose where to rank.');
  verdicts.set(host, Promise.resolve(null));
  await startBackend(backend, nodeRuntime(host.dataFolder));
}
