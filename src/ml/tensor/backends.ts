import { messageOf, UserError } from '../../shared/errors';
import type { BackendChoice, BackendInUse } from '../../shared/models';
import type { Runtime } from '../runtime';

let isStarted = false;

async function activate(name: 'tensorflow' | 'wasm'): Promise<void> {
  const tf = await import('@tensorflow/tfjs');
  // Besides dropping debug checks, this silences advice that TensorFlow.js prints to the console.
  tf.env().set('PROD', true);
  if (name === 'wasm') await import('@tensorflow/tfjs-backend-wasm');
  if (!(await tf.setBackend(name))) throw new Error(`The ${name} back end did not start.`);
  isStarted = true;
}

/** Ranking takes the back end that is running, or else WebAssembly, which cannot crash its host. */
export async function ensureBackend(): Promise<void> {
  if (!isStarted) await activate('wasm');
}

export async function startBackend(choice: BackendChoice, runtime: Runtime): Promise<BackendInUse> {
  let reason = 'It was asked for.';
  if (choice !== 'wasm') {
    try {
      runtime.loadNative();
      await activate('tensorflow');
      return { name: 'native', reason: 'Native TensorFlow is installed and loads.' };
    } catch (error) {
      reason = `Native TensorFlow is unavailable: ${messageOf(error)}`;
      if (choice === 'native') throw new UserError(reason);
    }
  }
  await activate('wasm');
  return { name: 'wasm', reason };
}
