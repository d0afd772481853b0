import * as tf from '@tensorflow/tfjs';
import { sum } from '../../shared/collections';
import { UserError } from '../../shared/errors';
import { type Random, uniformArray } from '../random';
import { Adam } from './adam';
import { tidily, valuesOf } from './ops';
import { gatherRows } from './sequences';

export type Shapes = Record<string, [rows: number, columns: number]>;
export type Weights = Record<string, Float32Array>;
export type Layers = Record<string, tf.Tensor2D>;
/** For a large table of which a step uses little: the only rows to load and to update. */
export type RowChoice = Record<string, Int32Array>;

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

/** A model's weights, by name, and the means to run them and to learn them. */
export class Parameters {
  private readonly adam = new Adam();

  constructor(
    readonly shapes: Shapes,
    private readonly weights: Weights,
  ) {
    if (Object.entries(shapes).some(([name, [rows, columns]]) => weights[name]?.length !== rows * columns))
      throw new UserError('The stored model is damaged; train it again.');
  }

  async evaluate(work: (layers: Layers) => tf.Tensor[], rows: RowChoice = {}): Promise<Float32Array[]> {
    return tidily(() => work(this.layers(rows)).map(valuesOf));
  }

  /** By name. For a table in `rows`, of those rows alone. */
  async gradients(loss: (layers: Layers) => tf.Tensor, rows: RowChoice = {}): Promise<Weights> {
    const names = Object.keys(this.shapes);
    const values = await this.evaluate((layers) => tf.grads(() => loss(layers))(Object.values(layers)), rows);
    return Object.fromEntries(names.map((name, n) => [name, values[n]]));
  }

  /** One step of Adam. */
  async descend(loss: (layers: Layers) => tf.Tensor, rate: number, rows: RowChoice = {}): Promise<void> {
    const gradients = Object.entries(await this.gradients(loss, rows));
    this.adam.step(
      gradients.map(([name, values]) => ({ weights: this.weights[name], values, rows: rows[name] })),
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
  async read(): Promise<Weights> {
    return Object.fromEntries(Object.keys(this.shapes).map((name) => [name, this.weights[name].slice()]));
  }

  write(weights: Weights): void {
    for (const [name, values] of Object.entries(weights)) this.weights[name].set(values);
  }

  private layers(rows: RowChoice): Layers {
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
