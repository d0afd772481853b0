import { expect, onTestFinished } from 'vitest';
import { runningBackend, startBackend } from '../../src/ml/lab/tensor/backends';
import { runtime } from './history';

/** Mesa's GPU drivers crash in a process that loaded TensorFlow first. Whofix itself never loads them in that order. */
export const BACKENDS = ['wasm', 'webgpu', 'native'];

/** Starts the back end. All but WebAssembly are optional for users, so only CI insists on them. */
export async function startOrSkip(name, skip) {
  try {
    await startBackend(name, runtime);
  } catch (error) {
    if (process.env.WHOFIX_REQUIRE_BACKENDS) throw error;
    skip(error.message);
  }
  // A failing GPU hands over to the CPU, which would pass the test in its place.
  onTestFinished(() => expect(runningBackend()).toBe(name));
}

/** The encoder's runtime is not in the default install, and the hub may be out of reach. */
export async function encoderOrSkip(skip) {
  try {
    await runtime.loadEncoder(await runtime.installEncoder('Xenova/all-MiniLM-L6-v2', true));
  } catch (error) {
    skip(error.message);
  }
}
