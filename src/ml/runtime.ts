import type { ModelCost } from '../shared/models';
import type { KernelCall } from './kernels/heap';

export interface Encoder {
  /** A unit vector. */
  encode(text: string): Promise<Float32Array>;
  cost: ModelCost;
}

/** A worker thread. It makes calls of kernels, or takes a part of a batch and gives its gradients by layer. */
export type Helper = (job: { calls: KernelCall[] } | { shard: object }) => Promise<Record<string, Float32Array>>;

/** What needs a disk or native code, and so is lent by the host. */
export interface Runtime {
  /** Registers native TensorFlow with TensorFlow.js and gives its name there, or throws. */
  loadNative(build: 'native' | 'cuda'): string;
  loadGpu(): Promise<GPU | undefined>;
  /** A thread for each spare core, started on the first call. */
  helpers(): Helper[];
  /** Tells the lead of a mishap that the work has survived. */
  notify(notice: string): void;
  /** A vector is parsed only if asked for, because most of a large file is not wanted. */
  readWordVectors(path: string): AsyncIterable<{ word: string; vector(): Float32Array }>;
  /** Takes an encoder from a folder, or if allowed from the hub, and gives the name that it is kept under. */
  installEncoder(source: string, mayDownload: boolean): Promise<string>;
  /** Never downloads. */
  loadEncoder(name: string): Promise<Encoder>;
}
