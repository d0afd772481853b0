// Dense matrix products. On WebAssembly they take Whofix's own kernel, which is faster than TensorFlow.js's.
import * as tf from '@tensorflow/tfjs';
import { scratch } from '../../kernels/heap';
import { PANEL_FLOATS } from '../../kernels/signatures';
import { computed, fused, held, isNative, tidily, valuesOf } from './ops';

const ROW_STEP = 64;
/** Below this many rows, a call to native TensorFlow costs more than it saves. */
const FEWEST_NATIVE_ROWS = 24;
/** Native TensorFlow copies what it is given, so a long product goes to it in blocks that stay in the cache. */
const BLOCK_ROWS = 1024;

let multiplications = 0;

/** Twice the multiplications in the products that `work` makes, gradients apart. */
export function flopsOf(work: () => void): number {
  const before = multiplications;
  work();
  return 2 * (multiplications - before);
}

function countMultiplications(count: number): void {
  multiplications += count;
}

function multiplyInto(c: Float32Array, a: Float32Array, b: Float32Array, columns: number, isATransposed = false): void {
  const heap = scratch();
  const [rows, inner] = [c.length / columns, b.length / columns];
  heap.borrow(() => heap.run('multiply', c, a, b, rows, inner, columns, isATransposed, heap.floats(PANEL_FLOATS)));
}

/** In the scratch heap. */
export function transposeOf(values: Float32Array, columns: number): Float32Array {
  const result = scratch().floats(values.length);
  scratch().run('transpose', result, values, values.length / columns, columns);
  return result;
}

function matMul(a: tf.Tensor2D, b: tf.Tensor2D, isATransposed = false, isBTransposed = false): tf.Tensor2D {
  if (tf.getBackend() !== 'wasm') return tf.matMul(a, b, isATransposed, isBTransposed);
  const columns = b.shape[isBTransposed ? 0 : 1];
  return computed([a.shape[isATransposed ? 1 : 0], columns], (result) => {
    const right = isBTransposed ? transposeOf(held(b), b.shape[1]) : held(b);
    multiplyInto(result, held(a), right, columns, isATransposed);
  });
}

/** `tf.matMul`, with a gradient that is fast on every back end. */
export function product(a: tf.Tensor2D, b: tf.Tensor2D): tf.Tensor2D {
  countMultiplications(a.size * b.shape[1]);
  return fused([a, b], [a, b], () => ({
    value: matMul(a, b),
    gradients: (upstream, [left, right]) => [matMul(upstream, right, false, true), matMul(left, upstream, true)],
  }));
}

/** The product's values, in the scratch heap. */
export function heldProduct(a: tf.Tensor2D, b: tf.Tensor2D): Float32Array {
  countMultiplications(a.size * b.shape[1]);
  if (isNative()) return tidily(() => held(tf.matMul(a, b)));
  const result = scratch().floats(a.shape[0] * b.shape[1]);
  scratch().borrow(() => multiplyInto(result, held(a), held(b), b.shape[1]));
  return result;
}

/** For a matrix that many sets of rows are multiplied by. The rows and the result lie in the scratch heap. */
export function multiplierBy(matrix: tf.Tensor2D): (result: Float32Array, rows: Float32Array) => void {
  const [inner, columns] = matrix.shape;
  const values = held(matrix);
  return (result, rows) => {
    const count = rows.length / inner;
    countMultiplications(count * matrix.size);
    if (!isNative() || count < FEWEST_NATIVE_ROWS) multiplyInto(result, rows, values, columns);
    else tidily(() => result.set(valuesOf(tf.matMul(tf.tensor2d(rows, [count, inner]), matrix))));
  };
}

/** Aᵀ·B, for two tall matrices in the scratch heap. */
export function productOfTall(a: Float32Array, b: Float32Array, shape: [number, number]): tf.Tensor2D {
  if (!isNative()) return computed(shape, (result) => multiplyInto(result, a, b, shape[1], true));
  const rows = a.length / shape[0];
  let total = tf.zeros<tf.Rank.R2>(shape);
  for (let start = 0; start < rows; start += BLOCK_ROWS) {
    const end = Math.min(rows, start + BLOCK_ROWS);
    const block = (values: Float32Array, width: number): tf.Tensor2D =>
      roundedUp(tf.tensor2d(values.subarray(start * width, end * width), [end - start, width]));
    total = tf.tidy(() => tf.add(total, tf.matMul(block(a, shape[0]), block(b, shape[1]), true)));
  }
  return total;
}

/** Native TensorFlow compiles and keeps code for each shape of product, so a tall matrix gets rows of zeros up to a round height. */
export function roundedUp(matrix: tf.Tensor2D): tf.Tensor2D {
  const [rows, width] = matrix.shape;
  if (!isNative() || rows < 4 * ROW_STEP || rows % ROW_STEP === 0) return matrix;
  return tf.concat([matrix, tf.zeros<tf.Rank.R2>([ROW_STEP - (rows % ROW_STEP), width])]);
}
