import { availableParallelism } from 'node:os';
import { Worker } from 'node:worker_threads';
import type { Helper } from '../../ml/runtime';
import { range } from '../../shared/collections';

/** Each thread holds a back end of its own, and costs a few hundred megabytes. */
const MOST_THREADS = 4;

/** `script` is the built `compute-helper.ts`. A thread's error is left unhandled, and ends the compute process. */
export function startHelpers(script: URL, cores = availableParallelism()): Helper[] {
  return range(Math.min(MOST_THREADS, cores) - 1).map(() => {
    const worker = new Worker(script);
    return (job) => new Promise((resolve) => worker.once('message', resolve).postMessage(job));
  });
}
