import type { BackendName, BackendTrial } from '../../shared/backends';
import { messageOf } from '../../shared/errors';
import type { Runtime } from '../runtime';
import { findAdapter, runningBackend, startBackend } from './tensor/backends';

/** Loads one back end and times it. */
export async function tryBackend(name: BackendName, runtime: Runtime): Promise<BackendTrial> {
  const unusable = (finding: string): BackendTrial => ({ name, isUsable: false, finding, bugsPerSecond: null });
  try {
    const gpu = name === 'webgpu' ? await findAdapter(runtime).catch(() => null) : null;
    if (gpu?.isSoftware) return unusable(`Its only adapter, ${gpu.title}, is software, which is slower than the CPU.`);
    await startBackend(name, runtime);
    const bugsPerSecond = await (await import('./atten-crnn/pace')).measurePace(runtime);
    if (runningBackend() !== name) return unusable('The GPU failed during its trial.');
    return { name, isUsable: true, finding: gpu ? `It runs on ${gpu.title}.` : 'It loads.', bugsPerSecond };
  } catch (error) {
    return unusable(messageOf(error));
  }
}
