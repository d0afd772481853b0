import * as tf from '@tensorflow/tfjs';
import type { WebGPUBackend } from '@tensorflow/tfjs-backend-webgpu';

/** TensorFlow.js pools buffers by exact size, and batches differ in size, so the pool must be emptied now and then. */
const MOST_POOLED_BYTES = 256e6;

let failure: string | null = null;
let previousStep: Promise<unknown> = Promise.resolve();

export const isOnGpu = (): boolean => tf.getBackend() === 'webgpu';
export const gpuBackend = (): WebGPUBackend => tf.backend() as WebGPUBackend;

export async function registerGpu(adapter: GPUAdapter): Promise<void> {
  const { maxBufferSize, maxStorageBufferBindingSize } = adapter.limits;
  const device = await adapter.requestDevice({ requiredLimits: { maxBufferSize, maxStorageBufferBindingSize } });
  // WebGPU throws nothing when it runs out of memory or loses its device: it goes on, and gives zeros.
  const fail = ({ message }: { message: string }): void => {
    failure ??= message || 'the device was lost';
  };
  void device.lost.then(fail);
  device.addEventListener('uncapturederror', (event) => fail((event as GPUUncapturedErrorEvent).error));
  const { WebGPUBackend } = await import('@tensorflow/tfjs-backend-webgpu');
  tf.removeBackend('webgpu');
  tf.registerBackend('webgpu', () => new WebGPUBackend(device, adapter.info));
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
  backend.ensureCommandEncoderReady();
  backend.endComputePassEncoder();
  backend.submitQueue();
  const pool = backend.bufferManager;
  if (pool.numBytesAllocated - pool.numBytesUsed > MOST_POOLED_BYTES) {
    for (const buffers of (Reflect.get(pool, 'freeBuffers') as Map<string, GPUBuffer[]>).values())
      for (const buffer of buffers.splice(0)) buffer.destroy();
    pool.numBytesAllocated = pool.numBytesUsed;
  }
  const awaited = previousStep;
  previousStep = backend.queue.onSubmittedWorkDone().catch(() => {});
  await awaited;
  throwIfFailed();
}
