import { parentPort } from 'node:worker_threads';
import { assist } from '../../ml/models/classifier/crew';
import { nodeRuntime } from './node-runtime';

const runtime = nodeRuntime('');
parentPort?.on('message', async (shard) => parentPort?.postMessage(await assist(shard, runtime)));
