import { expect } from 'vitest';
import { readBack } from '../../src/ml/lab/tensor/gpu/device';
import { DeviceWeights } from '../../src/ml/lab/tensor/gpu/weights';
import { seededRandom, uniformArray } from '../../src/ml/random';
import { mapValues } from '../../src/shared/collections';

export function someWeights(shapes, seed = 5) {
  const random = seededRandom(seed);
  return Object.fromEntries(
    Object.entries(shapes).map(([name, [rows, columns]]) => [name, uniformArray(rows * columns, 0.8, random)]),
  );
}

export const largestOf = (values) => values.reduce((largest, value) => Math.max(largest, Math.abs(value)), 0);

export function expectClose(actual, expected, tolerance = 5e-5) {
  expect(actual.length).toBe(expected.length);
  const gaps = Array.from(actual, (value, n) => value - expected[n]);
  expect(largestOf(gaps)).toBeLessThan(tolerance);
}

/** Gradients lie in memory that the next run uses again. */
export const copied = (gradients) => mapValues(gradients, (values) => values.slice());

/** Runs a network's `gpuGradients`, and gives them by layer. */
export async function fusedGradients(onGpu, shapes, weights) {
  const device = new DeviceWeights(shapes, weights);
  const [words, rest] = await readBack(() => Object.values(onGpu(device)));
  device.dispose();
  const layers = Object.keys(shapes).map((layer) => {
    const start = device.offsets[layer] - weights.words.length;
    return [layer, rest.subarray(start, start + weights[layer].length)];
  });
  return { ...Object.fromEntries(layers), words };
}
