import { startBackend } from '../../src/ml/tensor/backends';
import { runtime } from './history';

export const BACKENDS = ['wasm', 'native'];

/** Starts the back end. All but WebAssembly are optional for users, so only CI insists on them. */
export async function startOrSkip(name, skip) {
  try {
    await startBackend(name, runtime);
  } catch (error) {
    if (process.env.WHOFIX_REQUIRE_NATIVE) throw error;
    skip(error.message);
  }
}

/** The encoder's runtime is not in the default install, and the hub may be out of reach. */
export async function encoderOrSkip(skip) {
  try {
    await runtime.loadEncoder(await runtime.installEncoder('Xenova/all-MiniLM-L6-v2', true));
  } catch (error) {
    skip(error.message);
  }
}
