// Native TensorFlow on the scratch heap. It reads arrays there in place, and is made to write there too: reading a
// result in the usual way allocates an array, whose page faults cost half as much as a product does.
import * as tf from '@tensorflow/tfjs';
import { isAligned, scratch } from '../../kernels/heap';
import { runningBackend } from './backends';

/** tfjs-node's own name for a tensor. */
type Handle = number;

/** What is used of tfjs-node's back end. Going through TensorFlow.js's engine would add a fifth to a small product. */
interface NodeBackend {
  getInputTensorIds(tensors: tf.Tensor[]): Handle[];
  binding: Record<'TF_ATTR_TYPE' | 'TF_ATTR_BOOL' | 'TF_FLOAT' | 'TF_INT32', number> & {
    createTensor(shape: number[], type: number, values: Float32Array | Int32Array): Handle;
    executeOp(operation: string, attributes: object[], inputs: Handle[], outputs: number): { id: Handle }[];
    deleteTensor(handle: Handle): void;
  };
}

/** TensorFlow compiles and keeps code for each shape of product, so tall matrices go in blocks of few heights. */
const BLOCK_ROWS = 512;
const ROW_STEP = 16;
const FIRST = Int32Array.of(0);

export const isNative = (): boolean => runningBackend() === 'native';

const backend = (): NodeBackend => tf.backend() as unknown as NodeBackend;

function execute(operation: string, inputs: Handle[], attributes: object[] = []): Handle {
  const { binding } = backend();
  const type = { name: 'T', type: binding.TF_ATTR_TYPE, value: binding.TF_FLOAT };
  return binding.executeOp(operation, [type, ...attributes], inputs, 1)[0].id;
}

function release(...handles: Handle[]): void {
  for (const handle of handles) backend().binding.deleteTensor(handle);
}

function listOf(values: Int32Array): Handle {
  const { binding } = backend();
  return binding.createTensor([values.length], binding.TF_INT32, values);
}

/** As a batch of one matrix. */
function handleOf(values: Float32Array, columns: number): Handle {
  const { binding } = backend();
  return binding.createTensor([1, values.length / columns, columns], binding.TF_FLOAT, values);
}

/** Releases the matrix. `target` must be aligned, or TensorFlow would write to a copy of it. */
function write(operation: 'InplaceUpdate' | 'InplaceAdd', target: Float32Array, matrix: Handle, columns: number): void {
  const inputs = [handleOf(target, columns), listOf(FIRST), matrix];
  release(execute(operation, inputs), ...inputs);
}

/** A tensor's values, in the scratch heap. */
export function nativeValuesOf(tensor: tf.Tensor): Float32Array {
  const [values, shape] = [scratch().floats(tensor.size), listOf(Int32Array.of(1, 1, tensor.size))];
  write('InplaceUpdate', values, execute('Reshape', [...backend().getInputTensorIds([tensor]), shape]), tensor.size);
  release(shape);
  return values;
}

/**
 * Releases the factors. A handled signal during oneDNN's product can corrupt memory: on AVX2 in any case, and on AVX-512
 * with plain `MatMul`, which is a little faster. Only a cancel or a profiler sends this process one.
 */
function productOf(a: Handle, b: Handle, isATransposed: boolean): Handle {
  const type = backend().binding.TF_ATTR_BOOL;
  const product = execute('BatchMatMulV2', [a, b], [{ name: 'adj_x', type, value: isATransposed }]);
  release(a, b);
  return product;
}

/** The block itself if it is aligned and of a round height, and otherwise room for one that is. */
function roomFor(block: Float32Array, width: number): Float32Array {
  const length = ROW_STEP * Math.ceil(block.length / width / ROW_STEP) * width;
  return isAligned(block) && block.length === length ? block : scratch().floats(length);
}

const blockOf = (values: Float32Array, first: number, width: number): Float32Array =>
  values.subarray(first * width, (first + BLOCK_ROWS) * width);

function paddedBlockOf(values: Float32Array, first: number, width: number): Handle {
  const block = blockOf(values, first, width);
  const room = roomFor(block, width);
  if (room !== block) room.fill(0, block.length).set(block);
  return handleOf(room, width);
}

function eachBlock(rows: number, work: (first: number) => void): void {
  for (let first = 0; first < rows; first += BLOCK_ROWS) scratch().borrow(() => work(first));
}

/** A·B, or Aᵀ·B. It takes room from the scratch heap. */
export function multiplyNatively(
  result: Float32Array,
  a: Float32Array,
  b: Float32Array,
  columns: number,
  isATransposed: boolean,
): void {
  const [rows, inner] = [result.length / columns, b.length / columns];
  if (isATransposed) {
    const sums = scratch().floats(result.length).fill(0);
    eachBlock(inner, (first) => {
      const product = productOf(paddedBlockOf(a, first, rows), paddedBlockOf(b, first, columns), true);
      write('InplaceAdd', sums, product, columns);
    });
    result.set(sums);
    return;
  }
  eachBlock(rows, (first) => {
    const block = blockOf(result, first, columns);
    const room = roomFor(block, columns);
    write('InplaceUpdate', room, productOf(paddedBlockOf(a, first, inner), handleOf(b, columns), false), columns);
    if (room !== block) block.set(room.subarray(0, block.length));
  });
}
