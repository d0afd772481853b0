import * as tf from '@tensorflow/tfjs';
import { correctedRate, EPSILON, MEAN_DECAY, SQUARE_DECAY } from '../adam';
import type { Layers, RowChoice, Shapes, Weights } from '../parameters';
import { endStep, readBack } from './device';
import { runCells } from './shader';

const everyRow = (count: number): Int32Array => new Int32Array(count).map((_, row) => row);

/** Weights that stay on the GPU while they are learnt. */
export class DeviceWeights {
  /** For each layer, [weights, Adam's means, Adam's squares] one under another. */
  private readonly states: Layers;
  private steps = 0;

  constructor(
    private readonly shapes: Shapes,
    weights: Weights,
  ) {
    this.states = Object.fromEntries(
      Object.entries(shapes).map(([name, [count, width]]) => {
        const state = new Float32Array(3 * count * width);
        state.set(weights[name]);
        return [name, tf.tensor2d(state, [3 * count, width])];
      }),
    );
  }

  layers(choice: RowChoice): Layers {
    return Object.fromEntries(
      Object.entries(this.shapes).map(([name, [count, width]]) => {
        const rows = choice[name] ?? everyRow(count);
        const body = 'result[index] = state[rows[row] * width + column];';
        return [name, runCells({ inputs: { state: this.states[name], rows }, shape: [rows.length, width], body })];
      }),
    );
  }

  /** One step of Adam. `gradientsOf` answers in the order of the layers. */
  async descend(gradientsOf: (layers: Layers) => tf.Tensor[], rate: number, choice: RowChoice): Promise<void> {
    const numbers = { rate: correctedRate(rate, ++this.steps) };
    tf.tidy(() => {
      const gradients = gradientsOf(this.layers(choice)) as tf.Tensor2D[];
      Object.entries(this.shapes).forEach(([name, [count]], n) => {
        const body = `
          let cells = uniforms.outShape[0] / 3 * width;
          let at = rows[row] * width + column;
          let mean = mix(gradient[index], result[at + cells], ${MEAN_DECAY});
          let square = mix(gradient[index] * gradient[index], result[at + 2 * cells], ${SQUARE_DECAY});
          result[at + cells] = mean;
          result[at + 2 * cells] = square;
          result[at] -= uniforms.rate * mean / (sqrt(square) + ${EPSILON});`;
        const inputs = { gradient: gradients[n], rows: choice[name] ?? everyRow(count) };
        runCells({ inputs, numbers, shape: gradients[n].shape, body }, this.states[name]);
      });
    });
    await endStep();
  }

  async copyTo(weights: Weights): Promise<void> {
    const values = await readBack(() => Object.values(this.layers({})));
    for (const [n, name] of Object.keys(this.shapes).entries()) weights[name].set(values[n]);
  }

  dispose(): void {
    tf.dispose(this.states);
  }
}
