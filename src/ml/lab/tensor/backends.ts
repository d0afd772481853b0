import {
  BACKEND_TITLES,
  type BackendChoice,
  type BackendInUse,
  type BackendName,
  BackendUnavailable,
} from '../../../shared/backends';
import { messageOf } from '../../../shared/errors';
import type { Runtime } from '../../runtime';

const SOFTWARE_ADAPTER = /swiftshader|llvmpipe|lavapipe|softpipe|basic.render|\bwarp\b/i;

let running: (BackendInUse & { runtime?: Runtime }) | null = null;
let gpuHasFailed = false;

export async function findAdapter(
  runtime: Runtime,
): Promise<{ adapter: GPUAdapter; title: string; isSoftware: boolean }> {
  const adapter = await (await runtime.loadGpu())?.requestAdapter({ powerPreference: 'high-performance' });
  if (!adapter) throw new Error('no adapter was found.');
  // Dawn names the device, and describes its driver. Chromium gives only the maker and the family.
  const { vendor, architecture, device, description, isFallbackAdapter } = adapter.info;
  const title = device || `${vendor} ${architecture}`.trim() || 'an unnamed adapter';
  const isSoftware = isFallbackAdapter || SOFTWARE_ADAPTER.test(`${title} ${architecture} ${description}`);
  return { adapter, title, isSoftware };
}

let gpuRegistration: Promise<void> | undefined;

/** Each loads a back end, and gives TensorFlow.js's name for it. */
const LOADERS: Record<BackendName, (runtime: Runtime) => Promise<string>> = {
  async webgpu(runtime) {
    gpuRegistration ??= findAdapter(runtime).then(async ({ adapter }) =>
      (await import('./gpu/device')).registerGpu(adapter),
    );
    return gpuRegistration.then(() => 'webgpu');
  },
  cuda: async (runtime) => runtime.loadNative('cuda'),
  native: async (runtime) => runtime.loadNative('native'),
  wasm: () => import('@tensorflow/tfjs-backend-wasm').then(() => 'wasm'),
};

async function activate(name: BackendName, reason: string, runtime?: Runtime): Promise<BackendInUse> {
  try {
    const tf = await import('@tensorflow/tfjs');
    // Besides dropping debug checks, this silences advice that TensorFlow.js prints to the console.
    tf.env().set('PROD', true);
    if (!(await tf.setBackend(await LOADERS[name](runtime as Runtime)))) throw new Error('it did not start.');
  } catch (error) {
    throw new BackendUnavailable(`${BACKEND_TITLES[name]} is unavailable: ${messageOf(error)}`);
  }
  running = { name, reason, runtime };
  return { name, reason };
}

/** Ranking takes the back end that is running, or else WebAssembly, which cannot crash its host. */
export async function ensureBackend(): Promise<void> {
  if (!running) await activate('wasm', '');
}

/** Here `auto` is `native` if it loads; whether a GPU beats the CPU is measured beforehand. */
export function startBackend(choice: BackendChoice, runtime: Runtime): Promise<BackendInUse> {
  if (choice !== 'auto' && !(choice === 'webgpu' && gpuHasFailed))
    return activate(choice, 'It was asked for.', runtime);
  return activate('native', 'It is installed.', runtime).catch((error) => activate('wasm', messageOf(error), runtime));
}

export const runningBackend = (): BackendName | undefined => running?.name;

export async function abandonGpu(error: unknown): Promise<void> {
  const runtime = running?.runtime as Runtime;
  gpuHasFailed = true;
  const { name } = await startBackend('auto', runtime);
  runtime.notify(`The GPU failed (${messageOf(error)}), so the work went on with ${BACKEND_TITLES[name]}.`);
}
