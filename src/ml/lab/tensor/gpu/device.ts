import * as tf from '@tensorflow/tfjs';
import type { PooledBackend } from './pooled-backend';

/** Each submission costs as much as several small kernels. */
const DISPATCHES_PER_SUBMIT = 64;

let failure: string | null = null;
let previousStep: Promise<unknown> = Promise.resolve();

export const isOnGpu = (): boolean => tf.getBackend() === 'webgpu';
export const gpuBackend = (): PooledBackend => tf.backend() as PooledBackend;

export async function registerGpu(adapter: GPUAdapter): Promise<void> {
  const limits = [
    'maxBufferSize',
    'maxStorageBufferBindingSize',
    'maxComputeWorkgroupStorageSize',
    'maxComputeInvocationsPerWorkgroup',
    'maxComputeWorkgroupSizeX',
  ] as const;
  const requiredLimits = Object.fromEntries(limits.map((name) => [name, adapter.limits[name]]));
  const device = await adapter.requestDevice({ requiredLimits });
  // WebGPU throws nothing when it runs out of memory or loses its device: it goes on, and gives zeros.
  const fail = ({ message }: { message: string }): void => {
    failure ??= message || 'the device was lost';
  };
  void device.lost.then(fail);
  device.addEventListener('uncapturederror', (event) => fail((event as GPUUncapturedErrorEvent).error));
  const { PooledBackend } = await import('./pooled-backend');
  tf.env().set('WEBGPU_DEFERRED_SUBMIT_BATCH_SIZE', DISPATCHES_PER_SUBMIT);
  tf.removeBackend('webgpu');
  tf.registerBackend('webgpu', () => new PooledBackend(device, adapter.info));
}

function throwIfFailed(): void {
  if (failure) throw new Error(failure);
}

/** Reads the tensors that `work` makes, and frees them. */
export async function readBack(work: () => tf.Tensor[]): Promise<Float32Array[]> {
  const tensors = tf.tidy(work);
  const values = await Promise.all(tensors.map((tensor) => tensor.data<'float32'>()));
  tf.dispose(tensors);
  await endStep();
  return values;
}

/** Sends the step to the device and waits for the one before, so that the next is prepared while this one runs. */
export async function endStep(): Promise<void> {
  const backend = gpuBackend();
  backend.flush();
  const awaited = previousStep;
  previousStep = backend.queue.onSubmittedWorkDone().catch(() => {});
  await awaited;
  throwIfFailed();
}
