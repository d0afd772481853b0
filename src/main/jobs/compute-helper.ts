import { parentPort } from 'node:worker_threads';
import { assist } from '../../ml/lab/classifier/workers';
import { nodeRuntime } from './node-runtime';

const runtime = nodeRuntime('');
parentPort?.on('message', async (shard) => {
  const gradients = await assist(shard, runtime);
  parentPort?.postMessage(gradients, [...new Set(Object.values(gradients).map(({ buffer }) => buffer as ArrayBuffer))]);
});
