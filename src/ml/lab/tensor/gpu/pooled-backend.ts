// TensorFlow.js reuses a buffer only for a tensor of the very same size, and makes a new one for every upload.
// No two batches are the same size, so a GPU would spend most of each step allocating.
import type * as tf from '@tensorflow/tfjs';
import { WebGPUBackend } from '@tensorflow/tfjs-backend-webgpu';

const MOST_IDLE_BYTES = 512e6;

export class PooledBackend extends WebGPUBackend {
  /** How much of each buffer its tensor fills. */
  private readonly filled = new WeakMap<GPUBuffer, number>();

  constructor(device: GPUDevice, info: GPUAdapterInfo) {
    super(device, info);
    const acquire = this.bufferManager.acquireBuffer.bind(this.bufferManager);
    const largest = device.limits.maxStorageBufferBindingSize;
    this.bufferManager.acquireBuffer = (size, usage) => {
      const buffer = acquire(Math.max(size, Math.min(largest, 2 ** Math.ceil(Math.log2(size)))), usage);
      this.filled.set(buffer, size);
      return buffer;
    };
  }

  override uploadToGPU(id: object): void {
    const data = this.tensorMap.get(id);
    const { values, resource, dtype } = data;
    if (resource) return;
    // With no values to copy, the base class only takes a buffer from the pool.
    Reflect.set(data, 'values', null);
    super.uploadToGPU(id);
    if (!values) return;
    const numbers = (dtype === 'bool' ? Int32Array.from(values as tf.TypedArray) : values) as Int32Array<ArrayBuffer>;
    this.queue.writeBuffer(data.resource as GPUBuffer, 0, numbers.buffer, numbers.byteOffset, numbers.byteLength);
  }

  override async getBufferData(buffer: GPUBuffer): Promise<ArrayBuffer> {
    const size = this.filled.get(buffer);
    return (await super.getBufferData(buffer)).slice(0, size);
  }

  /** Sends what has been recorded to the device. */
  flush(): void {
    this.ensureCommandEncoderReady();
    this.endComputePassEncoder();
    this.submitQueue();
    const pool = this.bufferManager;
    if (pool.numBytesAllocated - pool.numBytesUsed <= MOST_IDLE_BYTES) return;
    for (const buffers of (Reflect.get(pool, 'freeBuffers') as Map<string, GPUBuffer[]>).values())
      for (const buffer of buffers.splice(0)) buffer.destroy();
    pool.numBytesAllocated = pool.numBytesUsed;
  }
}
