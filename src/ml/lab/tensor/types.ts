import type * as tf from '@tensorflow/tfjs';

export type Shapes = Record<string, [rows: number, columns: number]>;
export type Weights = Record<string, Float32Array>;
export type Layers = Record<string, tf.Tensor2D>;
/** For a large table of which a step uses little: the only rows to load and to update. */
export type RowChoice = Record<string, Int32Array>;

/** Compressed rows: row r has the entries from `starts[r]` up to `starts[r + 1]`. */
export interface Sparse {
  starts: Int32Array;
  columns: Int32Array;
  values: Float32Array;
}

export interface Pooled {
  /** [sequence, column] */
  pooled: tf.Tensor2D;
  /** [sequence, column]: the position that gave each value. */
  winners: tf.Tensor2D;
}
