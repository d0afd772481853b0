import * as tf from '@tensorflow/tfjs';

export function valuesOf(tensor: tf.Tensor): Float32Array {
  return tensor.dataSync<'float32'>();
}

/** `tf.tidy` for work that returns plain arrays, which `tf.tidy` would search number by number for tensors. */
export function tidily<Value>(work: () => Value): Value {
  let value!: Value;
  tf.tidy(() => {
    value = work();
  });
  return value;
}

// WebAssembly has a fast kernel for the plain product only, so there the transpose is made first.

export function productOfTransposed(a: tf.Tensor2D, b: tf.Tensor2D): tf.Tensor2D {
  return tf.getBackend() === 'wasm' ? tf.matMul(tf.transpose(a), b) : tf.matMul(a, b, true, false);
}

function productWithTransposed(a: tf.Tensor2D, b: tf.Tensor2D): tf.Tensor2D {
  return tf.getBackend() === 'wasm' ? tf.matMul(a, tf.transpose(b)) : tf.matMul(a, b, false, true);
}

const ROW_STEP = 64;

/** Native TensorFlow compiles and keeps code for each shape of product, so a tall matrix gets rows of zeros up to a round height. */
export function roundedUp(matrix: tf.Tensor2D): tf.Tensor2D {
  const [rows, width] = matrix.shape;
  if (tf.getBackend() !== 'tensorflow' || rows < 4 * ROW_STEP || rows % ROW_STEP === 0) return matrix;
  return tf.concat([matrix, tf.zeros<tf.Rank.R2>([ROW_STEP - (rows % ROW_STEP), width])]);
}

interface Differentiable {
  value: tf.Tensor2D;
  /** One gradient for each input. The originals may be gone by then, so use the `saved` copies. */
  gradients(upstream: tf.Tensor2D, saved: tf.Tensor2D[]): tf.Tensor2D[];
}

/** An operation on matrices that brings its own gradient, for which it keeps the tensors in `keep`. */
export function fused(inputs: tf.Tensor2D[], keep: tf.Tensor2D[], compute: () => Differentiable): tf.Tensor2D {
  return tf.customGrad<tf.Tensor2D>((...args) => {
    (args.at(-1) as tf.GradSaveFunc)(keep);
    const { value, gradients } = compute();
    return { value, gradFunc: (upstream, saved) => gradients(upstream, saved as tf.Tensor2D[]) };
  })(...inputs);
}

/** `tf.matMul`, with a gradient that is fast on every back end. */
export function product(a: tf.Tensor2D, b: tf.Tensor2D): tf.Tensor2D {
  return fused([a, b], [a, b], () => ({
    value: tf.matMul(a, b),
    gradients: (upstream, [left, right]) => [
      productWithTransposed(upstream, right),
      productOfTransposed(left, upstream),
    ],
  }));
}

/** Multiplies rows held in an array by a matrix held in the back end. */
export function multiplyRows(rows: Float32Array, matrix: tf.Tensor2D): Float32Array {
  const [width] = matrix.shape;
  return tidily(() => valuesOf(tf.matMul(tf.tensor2d(rows, [rows.length / width, width]), matrix)));
}
