import * as tf from '@tensorflow/tfjs';
import { gpuBackend } from './device';

const LANES = 64;

export interface Shader {
  /** WGSL arrays, by name. Each must be read, and `uniforms.<name>Shape` is its shape. */
  inputs: Record<string, tf.Tensor | Int32Array | Float32Array>;
  /** Floats, as `uniforms.<name>`. */
  numbers?: Record<string, number>;
  /** Likewise, and exact. */
  integers?: Record<string, number>;
  shape: [rows: number, columns: number];
  /** Constants, functions and the workgroup's memory. */
  declarations?: string;
  /** Writes to `result`. In a loop, give each `var` its first value: Dawn does not zero it again on each pass. */
  body: string;
}

/** WebGPU cannot bind an empty buffer, so a list is one longer than it was, by its last value again. */
export function uploaded(input: Shader['inputs'][string]): tf.Tensor {
  if (input instanceof tf.Tensor) return input;
  const padded = input instanceof Int32Array ? new Int32Array(input.length + 1) : new Float32Array(input.length + 1);
  padded.set(input);
  return tf.tensor1d(padded.fill(input.at(-1) ?? 0, -1));
}

/** Runs `groups` workgroups. `into` is a tensor to change in place. */
export function runGroups(
  { inputs, numbers = {}, integers = {}, shape, declarations = '', body }: Shader,
  { groups, lanes = LANES, into }: { groups: number; lanes?: number; into?: tf.Tensor2D },
): tf.Tensor2D {
  const code = `${declarations}\nfn main(index: i32) {\n${body}\n}`;
  const uniforms = [
    ...Object.entries(numbers).map(([name, value]) => ({ field: `${name} : f32,`, type: 'float32', data: [value] })),
    ...Object.entries(integers).map(([name, value]) => ({ field: `${name} : i32,`, type: 'int32', data: [value] })),
  ];
  const result = gpuBackend().runWebGPUProgram(
    {
      shaderKey: code,
      getUserCode: () => code,
      variableNames: Object.keys(inputs),
      uniforms: uniforms.map(({ field }) => field).join(' '),
      outputShape: shape,
      size: true,
      workgroupSize: [lanes, 1, 1],
      dispatchLayout: { x: [0, 1] },
      dispatch: [groups, 1, 1],
    },
    Object.values(inputs).map(uploaded),
    'float32',
    uniforms,
    into,
  );
  return into ?? (tf.engine().makeTensorFromTensorInfo(result) as tf.Tensor2D);
}

export interface CellShader extends Shader {
  /** Makes the result's rows so many times as wide. */
  resultsPerCell?: number;
}

/** Runs the body once for each cell of `shape`, which it knows by `index`, or by `row`, `column` and `width`. */
export function runCells(
  { body, integers, resultsPerCell = 1, ...shader }: CellShader,
  into?: tf.Tensor2D,
): tf.Tensor2D {
  const [rows, columns] = shader.shape;
  const cell = `
    if (index >= uniforms.size / ${resultsPerCell}) { return; }
    let width = uniforms.width;
    let row = index / width;
    let column = index % width;`;
  return runGroups(
    {
      ...shader,
      shape: [rows, resultsPerCell * columns],
      integers: { ...integers, width: columns },
      body: cell + body,
    },
    { groups: Math.ceil((rows * columns) / LANES), into },
  );
}
