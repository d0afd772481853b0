import { fork } from 'node:child_process';
import type { ComputeLauncher, FromCompute } from './protocol';

/** How Node starts a compute process. `script` is the built `compute-node.ts`. */
export function forkedCompute(script: string): ComputeLauncher {
  return async () => {
    // Standard output may be promised to JSON, and native TensorFlow talks on both streams.
    const child = fork(script, {
      serialization: 'advanced',
      stdio: ['ignore', 'ignore', 'ignore', 'ipc'],
      // Node 24 would let each thread's young generation take four times this, for no gain here.
      execArgv: ['--max-semi-space-size=16'],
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
