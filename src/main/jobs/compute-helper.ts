import { parentPort } from 'node:worker_threads';
import { makeCall } from '../../ml/kernels/heap';
import { nodeRuntime } from './node-runtime';

const runtime = nodeRuntime('');
// Gradients lie in shared memory, so they are not copied. Word2vec needs no TensorFlow, so that loads late.
parentPort?.on('message', async ({ calls, shard }) => {
  calls?.forEach(makeCall);
  parentPort?.postMessage(shard ? await (await import('../../ml/lab/classifier/workers')).assist(shard, runtime) : {});
});
