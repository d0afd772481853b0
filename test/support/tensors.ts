import { expect } from 'vitest';
import { seededRandom, uniformArray } from '../../src/ml/random';

export function someWeights(shapes, seed = 5) {
  const random = seededRandom(seed);
  return Object.fromEntries(
    Object.entries(shapes).map(([name, [rows, columns]]) => [name, uniformArray(rows * columns, 0.8, random)]),
  );
}

export function expectClose(actual, expected, tolerance = 5e-5) {
  expect(actual.length).toBe(expected.length);
  const gaps = Array.from(actual, (value, n) => Math.abs(value - expected[n]));
  expect(gaps.reduce((largest, gap) => Math.max(largest, gap), 0)).toBeLessThan(tolerance);
}
