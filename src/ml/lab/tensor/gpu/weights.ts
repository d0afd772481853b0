import * as tf from '@tensorflow/tfjs';
import { correctedRate, EPSILON, MEAN_DECAY, SQUARE_DECAY } from '../../../adam';
import type { Layers, RowChoice, Shapes, Weights } from '../types';
import { endStep, readBack } from './device';
import { runCells } from './shader';

/** A shader's inputs for the chosen rows, if any were, and its words for the cell of the layer that it has reached. */
function choosing(rows: Int32Array | undefined): { inputs: Record<string, Int32Array>; cell: string } {
  return rows ? { inputs: { rows }, cell: 'rows[row] * width + column' } : { inputs: {}, cell: 'index' };
}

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
        const { inputs, cell } = choosing(choice[name]);
        const shape: [number, number] = [choice[name]?.length ?? count, width];
        const body = `result[index] = state[${cell}];`;
        return [name, runCells({ inputs: { state: this.states[name], ...inputs }, shape, body })];
      }),
    );
  }

  /** One step of Adam. `gradientsOf` answers in the order of the layers. */
  async descend(gradientsOf: (layers: Layers) => tf.Tensor[], rate: number, choice: RowChoice): Promise<void> {
    const numbers = { rate: correctedRate(rate, ++this.steps) };
    tf.tidy(() => {
      const gradients = gradientsOf(this.layers(choice)) as tf.Tensor2D[];
      Object.keys(this.shapes).forEach((name, n) => {
        const { inputs, cell } = choosing(choice[name]);
        const body = `
          let cells = uniforms.outShape[0] / 3 * width;
          let at = ${cell};
          let mean = mix(gradient[index], result[at + cells], ${MEAN_DECAY});
          let square = mix(gradient[index] * gradient[index], result[at + 2 * cells], ${SQUARE_DECAY});
          result[at + cells] = mean;
          result[at + 2 * cells] = square;
          result[at] -= uniforms.rate * mean / (sqrt(square) + ${EPSILON});`;
        const gradient = gradients[n];
        runCells({ inputs: { gradient, ...inputs }, numbers, shape: gradient.shape, body }, this.states[name]);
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
