import type { ModelCost } from '../shared/models';

export interface Encoder {
  /** A unit vector. */
  encode(text: string): Promise<Float32Array>;
  cost: ModelCost;
}

/** What needs a disk or native code, and so is lent by the host. */
export interface Runtime {
  /** Registers native TensorFlow with TensorFlow.js, or throws. */
  loadNative(): void;
  /** A vector is parsed only if asked for, because most of a large file is not wanted. */
  readWordVectors(path: string): AsyncIterable<{ word: string; vector(): Float32Array }>;
  /** Takes an encoder from a folder, or if allowed from the hub, and gives the name that it is kept under. */
  installEncoder(source: string, mayDownload: boolean): Promise<string>;
  /** Never downloads. */
  loadEncoder(name: string): Promise<Encoder>;
}
