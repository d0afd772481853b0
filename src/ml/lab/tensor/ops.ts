import * as tf from '@tensorflow/tfjs';
import type { BackendWasm } from '@tensorflow/tfjs-backend-wasm';
import { scratch } from '../../kernels/heap';
import { isOnGpu } from './gpu/device';
import { isNative, nativeValuesOf } from './native';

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

/** On `native`, the arrays in the scratch heap from which tensors were made. */
const sources = new WeakMap<object, Float32Array>();

/** A tensor's values, perhaps in the back end's own memory, and so good only until the next tensor is made. */
export function viewOf(tensor: tf.Tensor): Float32Array {
  if (tf.getBackend() === 'wasm') return (tf.backend() as BackendWasm).typedArrayFromHeap(tensor) as Float32Array;
  return isNative() ? (sources.get(tensor.dataId) ?? nativeValuesOf(tensor)) : valuesOf(tensor);
}

/** A tensor of an array that lies in the scratch heap, and will not change. */
export function tensorOf(values: Float32Array, shape: [number, number]): tf.Tensor2D {
  // WebGPU cannot upload from shared memory.
  const tensor = tf.tensor2d(isOnGpu() ? values.slice() : values, shape);
  if (isNative()) sources.set(tensor.dataId, values);
  return tensor;
}

/** A tensor's values, in the scratch heap. */
export const held = (tensor: tf.Tensor): Float32Array => scratch().hold(viewOf(tensor));

/** A tensor that `fill` writes. What `fill` takes from the scratch heap is freed. */
export function computed(shape: [number, number], fill: (result: Float32Array) => void): tf.Tensor2D {
  const heap = scratch();
  const make = (): tf.Tensor2D => {
    const result = heap.floats(shape[0] * shape[1]);
    heap.borrow(() => fill(result));
    return tensorOf(result, shape);
  };
  // WebAssembly copies the values at once. The others wait until an operation needs them.
  return tf.getBackend() === 'wasm' ? heap.borrow(make) : make();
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
