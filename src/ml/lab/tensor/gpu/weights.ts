import * as tf from '@tensorflow/tfjs';
import { correctedRate, EPSILON, MEAN_DECAY, SQUARE_DECAY } from '../../../adam';
import { startsOf } from '../../../arithmetic';
import type { Layers, RowChoice, Shapes, Weights } from '../types';
import { endStep, readBack } from './device';
import { runCells } from './shader';

/** A shader's inputs for the chosen rows, if any were, and its words for the cell of the layer that it has reached. */
function choosing(rows: Int32Array | undefined): { inputs: Record<string, Int32Array>; cell: string } {
  return rows ? { inputs: { rows }, cell: 'rows[row] * width + column' } : { inputs: {}, cell: 'index' };
}

/** By layer. A gradient that is longer than its layer runs on into the next ones. */
export type GpuGradients = (device: DeviceWeights) => Layers;

/** Weights that stay on the GPU while they are learnt. */
export class DeviceWeights {
  /** Three rows: all the layers end to end, Adam's means, and Adam's squares. */
  readonly state: tf.Tensor2D;
  /** Where each layer starts in a row. */
  readonly offsets: Record<string, number>;
  private steps = 0;

  constructor(
    readonly shapes: Shapes,
    weights: Weights,
  ) {
    const names = Object.keys(shapes);
    const starts = startsOf(names.map((name) => weights[name].length));
    const state = new Float32Array(3 * starts[names.length]);
    for (const [n, name] of names.entries()) state.set(weights[name], starts[n]);
    this.offsets = Object.fromEntries(names.map((name, n) => [name, starts[n]]));
    this.state = tf.tensor2d(state, [3, state.length / 3]);
  }

  layer(name: string, rows?: Int32Array): tf.Tensor2D {
    const { inputs, cell } = choosing(rows);
    const [count, width] = this.shapes[name];
    return runCells({
      inputs: { state: this.state, ...inputs },
      integers: { offset: this.offsets[name] },
      shape: [rows?.length ?? count, width],
      body: `result[index] = state[uniforms.offset + ${cell}];`,
    });
  }

  layers(choice: RowChoice): Layers {
    return Object.fromEntries(Object.keys(this.shapes).map((name) => [name, this.layer(name, choice[name])]));
  }

  /** One step of Adam. */
  async descend(gradientsOf: GpuGradients, rate: number, choice: RowChoice): Promise<void> {
    const numbers = { rate: correctedRate(rate, ++this.steps) };
    tf.tidy(() => {
      for (const [name, gradient] of Object.entries(gradientsOf(this))) {
        const { inputs, cell } = choosing(choice[name]);
        const body = `
          let cells = uniforms.outShape[1];
          let at = uniforms.offset + ${cell};
          let mean = mix(gradient[index], result[at + cells], ${MEAN_DECAY});
          let square = mix(gradient[index] * gradient[index], result[at + 2 * cells], ${SQUARE_DECAY});
          result[at + cells] = mean;
          result[at + 2 * cells] = square;
          result[at] -= uniforms.rate * mean / (sqrt(square) + ${EPSILON});`;
        const integers = { offset: this.offsets[name] };
        runCells({ inputs: { gradient, ...inputs }, numbers, integers, shape: gradient.shape, body }, this.state);
      }
    });
    await endStep();
  }

  async copyTo(weights: Weights): Promise<void> {
    const values = await readBack(() => Object.values(this.layers({})));
    for (const [n, name] of Object.keys(this.shapes).entries()) weights[name].set(values[n]);
  }

  dispose(): void {
    this.state.dispose();
  }
}
