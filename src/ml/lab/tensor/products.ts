// Dense matrix products. On the CPU they are made in the scratch heap, by native TensorFlow or by Whofix's own kernel,
// which is faster than TensorFlow.js's for WebAssembly.
import * as tf from '@tensorflow/tfjs';
import { scratch } from '../../kernels/heap';
import { packingRoom, roundedLength } from '../../kernels/signatures';
import { isNative, multiplyNatively } from './native';
import { computed, fused, viewOf } from './ops';

/** A product with a shorter side gains less than rounding its factors costs. */
const SMALLEST_ROUNDED = 16;
/** With fewer multiplications, as in an LSTM's step, calling TensorFlow costs more than its speed saves. */
const SMALLEST_NATIVE = 2 ** 24;

let multiplications = 0;
let mayRound = false;

/** Lets the products of `work` round their factors to 16 bits. Learning bears that; ranking does not use it. */
export function withRounding<Value>(work: () => Value): Value {
  mayRound = true;
  try {
    return work();
  } finally {
    mayRound = false;
  }
}

/** Twice the multiplications in the products that `work` makes, gradients apart. */
export function flopsOf(work: () => void): number {
  const before = multiplications;
  work();
  return 2 * (multiplications - before);
}

export function countMultiplications(count: number): void {
  multiplications += count;
}

type Multiplier = (result: Float32Array, a: Float32Array, isATransposed?: boolean) => void;

/** Readies B, in the scratch heap, to multiply one matrix or many, of up to `mostRows` rows. */
export function multiplierBy(b: Float32Array, columns: number, mostRows: number): Multiplier {
  const heap = scratch();
  if (isNative() && mostRows * b.length >= SMALLEST_NATIVE) {
    const factor = heap.hold(b);
    return (result, a, isATransposed = false) =>
      heap.borrow(() => multiplyNatively(result, heap.hold(a), factor, columns, isATransposed));
  }
  const inner = b.length / columns;
  const isRounded = mayRound && Math.min(inner, columns) >= SMALLEST_ROUNDED;
  const factor = isRounded ? heap.floats(roundedLength(inner, columns)) : heap.hold(b);
  if (isRounded) heap.run('roundMatrix', factor, b, inner, columns);
  return (result, a, isATransposed = false) =>
    heap.borrow(() => {
      const rows = result.length / columns;
      const room = heap.floats(packingRoom(rows, inner));
      heap.run(
        isRounded ? 'multiplyRounded' : 'multiply',
        result,
        a,
        factor,
        rows,
        inner,
        columns,
        isATransposed,
        room,
      );
    });
}

/** In the scratch heap. */
export function transposeOf(values: Float32Array, columns: number): Float32Array {
  const result = scratch().floats(values.length);
  scratch().run('transpose', result, values, values.length / columns, columns);
  return result;
}

function matMul(a: tf.Tensor2D, b: tf.Tensor2D, isATransposed = false, isBTransposed = false): tf.Tensor2D {
  if (tf.getBackend() !== 'wasm' && !isNative()) return tf.matMul(a, b, isATransposed, isBTransposed);
  const columns = b.shape[isBTransposed ? 0 : 1];
  return computed([a.shape[isATransposed ? 1 : 0], columns], (result) => {
    const right = isBTransposed ? transposeOf(viewOf(b), b.shape[1]) : viewOf(b);
    multiplierBy(right, columns, result.length / columns)(result, viewOf(a), isATransposed);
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
  const result = scratch().floats(a.shape[0] * b.shape[1]);
  scratch().borrow(() => multiplierBy(viewOf(b), b.shape[1], a.shape[0])(result, viewOf(a)));
  return result;
}
