import { loadNativeTensorFlow } from '../../src/main/jobs/native-tensorflow';
import { startBackend } from '../../src/ml/tensor/backends';

export const BACKENDS = ['wasm', 'native'];

/** Starts the back end. Native TensorFlow is optional for users, so only CI insists on it. */
export async function startOrSkip(name, skip) {
  try {
    await startBackend(name, loadNativeTensorFlow);
  } catch (error) {
    if (process.env.WHOFIX_REQUIRE_NATIVE) throw error;
    skip(error.message);
  }
}
