import { nodeRuntime } from './node-runtime';
import type { FromCompute, Link, ToCompute } from './protocol';
import { serveWork } from './worker';

/** Serves work in a Node process, which ends when the core lets go of it. `entry` is the address of its built script. */
export function serveWorkInNode(link: Link<FromCompute, ToCompute>, entry: string): void {
  // Killed outright, because an orderly exit can hang or abort while a thread is inside native code.
  link.onClose(() => process.kill(process.pid, 'SIGKILL'));
  serveWork(link, (dataFolder) => nodeRuntime(dataFolder, new URL('compute-helper.js', entry)));
}
