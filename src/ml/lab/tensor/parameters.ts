import * as tf from '@tensorflow/tfjs';
import { sum } from '../../../shared/collections';
import { UserError } from '../../../shared/errors';
import { Adam } from '../../adam';
import { scratch } from '../../kernels/heap';
import { type Random, uniformArray } from '../../random';
import { abandonGpu } from './backends';
import { isOnGpu, readBack } from './gpu/device';
import { DeviceWeights, type GpuGradients } from './gpu/weights';
import { computed, held, tidily, viewOf } from './ops';
import { flopsOf, withRounding } from './products';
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
type Work = (layers: Layers) => tf.Tensor[];

const gradientsOf = (loss: Loss) => (layers: Layers) =>
  withRounding(() => tf.grads(() => loss(layers))(Object.values(layers)));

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

  evaluate(work: Work, rows: RowChoice = {}): Promise<Float32Array[]> {
    return this.run(work, rows, (tensor) => viewOf(tensor).slice());
  }

  /** By name, and good until this thread next runs a network. For a table in `rows`, of those rows alone. */
  async gradients(loss: Loss, rows: RowChoice = {}): Promise<Weights> {
    return this.named(await this.run(gradientsOf(loss), rows, held));
  }

  /** One step of Adam. `onGpu` gives the loss's gradients in fewer dispatches than differentiating it would. */
  async descend(loss: Loss, rate: number, rows: RowChoice = {}, onGpu?: GpuGradients): Promise<void> {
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
      const differentiated: GpuGradients = (device) => this.named(gradientsOf(loss)(device.layers(rows))) as Layers;
      await Parameters.resident.device.descend(onGpu ?? differentiated, rate, rows);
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
  flops(work: (layers: Layers) => tf.Tensor, rows: RowChoice = {}): number {
    return flopsOf(() => tidily(() => void work(this.layers(rows))));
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

  private named<Value>(values: Value[]): Record<string, Value> {
    return Object.fromEntries(Object.keys(this.shapes).map((name, n) => [name, values[n]]));
  }

  /** `read` follows the work with no pause between, in which another call could use the scratch heap. */
  private async run(work: Work, rows: RowChoice, read: (tensor: tf.Tensor) => Float32Array): Promise<Float32Array[]> {
    const tensors = (): tf.Tensor[] => {
      scratch().clear();
      return work(this.layers(rows));
    };
    return (await Parameters.tryGpu(() => readBack(tensors))) ?? tidily(() => tensors().map(read));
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
          ? computed([rows[name].length, width], (gathered) =>
              gatherRows(gathered, this.weights[name], width, rows[name]),
            )
          : tf.tensor2d(this.weights[name], [count, width]),
      ]),
    );
  }
}
