import { fork } from 'node:child_process';
import type { ComputeLauncher, FromCompute } from './protocol';

/** How Node starts a compute process. `script` is the built `compute-node.ts`. */
export function forkedCompute(script: string): ComputeLauncher {
  return async () => {
    // Standard output may be promised to JSON, and native TensorFlow talks on both streams.
    const child = fork(script, {
      serialization: 'advanced',
      stdio: ['ignore', 'ignore', 'ignore', 'ipc'],
      execArgv: [],
    });
    return {
      // A failed send means that the child has gone, which `onClose` reports.
      send: (message) => child.send(message, () => {}),
      onMessage: (listener) => child.on('message', (message) => listener(message as FromCompute)),
      onClose: (listener) => child.on('exit', listener).on('error', listener),
      close: () => child.connected && child.disconnect(),
    };
  };
}
