import * as tf from '@tensorflow/tfjs';
import { sum } from '../../../shared/collections';
import { UserError } from '../../../shared/errors';
import { Adam } from '../../adam';
import { type Random, uniformArray } from '../../random';
import { abandonGpu } from './backends';
import { isOnGpu, readBack } from './gpu/device';
import { DeviceWeights } from './gpu/weights';
import { tidily, valuesOf } from './ops';
import { reclaimScratch } from './scratch';
import { gatherRows } from './sequences';
import type { Layers, RowChoice, Shapes, Weights } from './types';

/** Xavier's uniform start, times `gain`, and zero for biases. */
export function randomWeights(shapes: Shapes, random: Random, gain = 1): Weights {
  return Object.fromEntries(
    Object.entries(shapes).map(([name, [rows, columns]]) => [
      name,
      uniformArray(rows * columns, name.endsWith('Bias') ? 0 : gain * Math.sqrt(6 / (rows + columns)), random),
    ]),
  );
}

export function countOf(shapes: Shapes): number {
  return sum(Object.values(shapes).map(([rows, columns]) => rows * columns));
}

export type Loss = (layers: Layers) => tf.Tensor;

const gradientsOf = (loss: Loss) => (layers: Layers) => tf.grads(() => loss(layers))(Object.values(layers));

/** A lost device costs no more learning than this. */
const COPY_FROM_GPU_EVERY_MS = 5000;

/** A model's weights, by name, and the means to run them and to learn them. */
export class Parameters {
  /** Only the model being learnt is kept on the GPU, so a run of many models leaves none behind there. */
  private static resident: { owner: Parameters; device: DeviceWeights; copiedAt: number } | null = null;
  private readonly adam = new Adam();

  constructor(
    readonly shapes: Shapes,
    private readonly weights: Weights,
  ) {
    if (Object.entries(shapes).some(([name, [rows, columns]]) => weights[name]?.length !== rows * columns))
      throw new UserError('The stored model is damaged; train it again.');
  }

  async evaluate(work: (layers: Layers) => tf.Tensor[], rows: RowChoice = {}): Promise<Float32Array[]> {
    const run = (): tf.Tensor[] => {
      reclaimScratch();
      return work(this.layers(rows));
    };
    return (await Parameters.tryGpu(() => readBack(run))) ?? tidily(() => run().map(valuesOf));
  }

  /** By name. For a table in `rows`, of those rows alone. */
  async gradients(loss: Loss, rows: RowChoice = {}): Promise<Weights> {
    const values = await this.evaluate(gradientsOf(loss), rows);
    return Object.fromEntries(Object.keys(this.shapes).map((name, n) => [name, values[n]]));
  }

  /** One step of Adam. */
  async descend(loss: Loss, rate: number, rows: RowChoice = {}): Promise<void> {
    const isDone = await Parameters.tryGpu(async () => {
      if (Parameters.resident?.owner !== this) {
        await Parameters.resident?.owner.copyFromGpu();
        Parameters.resident?.device.dispose();
        Parameters.resident = {
          owner: this,
          device: new DeviceWeights(this.shapes, this.weights),
          copiedAt: Date.now(),
        };
      }
      if (Date.now() - Parameters.resident.copiedAt > COPY_FROM_GPU_EVERY_MS) await this.copyFromGpu();
      await Parameters.resident.device.descend(gradientsOf(loss), rate, rows);
      return true;
    });
    if (!isDone) this.follow(await this.gradients(loss, rows), rate, rows);
  }

  /** One step of Adam on the CPU, from gradients worked out elsewhere. */
  follow(gradients: Weights, rate: number, rows: RowChoice): void {
    this.adam.step(
      Object.entries(gradients).map(([name, values]) => ({ weights: this.weights[name], values, rows: rows[name] })),
      rate,
    );
  }

  /** Twice the multiplications in the matrix products that `work` makes. */
  async flops(work: (layers: Layers) => tf.Tensor, rows: RowChoice = {}): Promise<number> {
    const { kernels } = await tf.profile(() => tidily(() => void work(this.layers(rows))));
    return sum(
      kernels
        .filter(({ name }) => name === 'BatchMatMul')
        .map(({ inputShapes, outputShapes }) => {
          const [left] = Object.values(inputShapes);
          return 2 * tf.util.sizeFromShape(left) * (outputShapes[0].at(-1) ?? 0);
        }),
    );
  }

  /** A copy. */
  async read(names: string[] = Object.keys(this.shapes)): Promise<Weights> {
    if (names.length > 0) await Parameters.tryGpu(() => this.copyFromGpu());
    return Object.fromEntries(names.map((name) => [name, this.weights[name].slice()]));
  }

  write(weights: Weights): void {
    for (const [name, values] of Object.entries(weights)) this.weights[name].set(values);
    if (Parameters.resident?.owner !== this) return;
    Parameters.resident.device.dispose();
    Parameters.resident = null;
  }

  /** Undefined if the work is still to do on the CPU: the GPU is not in use, or has just failed. */
  private static async tryGpu<Value>(work: () => Promise<Value>): Promise<Value | undefined> {
    try {
      return isOnGpu() ? await work() : undefined;
    } catch (error) {
      Parameters.resident = null;
      await abandonGpu(error);
      return undefined;
    }
  }

  private async copyFromGpu(): Promise<void> {
    if (Parameters.resident?.owner !== this) return;
    Parameters.resident.copiedAt = Date.now();
    await Parameters.resident.device.copyTo(this.weights);
  }

  private layers(rows: RowChoice): Layers {
    if (isOnGpu() && Parameters.resident?.owner === this) return Parameters.resident.device.layers(rows);
    return Object.fromEntries(
      Object.entries(this.shapes).map(([name, [count, width]]) => [
        name,
        rows[name]
          ? tf.tensor2d(gatherRows(this.weights[name], width, rows[name]), [rows[name].length, width])
          : tf.tensor2d(this.weights[name], [count, width]),
      ]),
    );
  }
}
