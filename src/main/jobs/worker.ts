import { type Run, runExperiment } from '../../ml/evaluation/experiment';
import { trainModel } from '../../ml/models/registry';
import type { Runtime } from '../../ml/runtime';
import { startBackend } from '../../ml/tensor/backends';
import { messageOf } from '../../shared/errors';
import { createTask, type Task } from '../../shared/task';
import { nodeRuntime } from './node-runtime';
import type { FromCompute, Link, ToCompute, Work, WorkName } from './protocol';

type Worker<Name extends WorkName> = (
  input: Work[Name]['input'],
  task: Task,
  runtime: Runtime,
  keep: (run: Run) => void,
) => Promise<Work[Name]['output']>;

const WORK: { [Name in WorkName]: Worker<Name> } = {
  probeBackend: (_input, _task, runtime) => startBackend('auto', runtime),
  train: trainModel,
  evaluate: runExperiment,
};

/** The compute process: does one piece of work, and ends when the core lets go of it. */
export function serveWork(link: Link<FromCompute, ToCompute>): void {
  const cancelling = new AbortController();
  const task = createTask(cancelling.signal, (progress) => link.send({ type: 'progress', progress }));
  link.onClose(() => process.exit());
  link.onMessage(async (message) => {
    if (message.type === 'cancel') return cancelling.abort();
    try {
      const keep = (run: Run): void => link.send({ type: 'run', run });
      const output = await WORK[message.name](message.input as never, task, nodeRuntime(message.dataFolder), keep);
      link.send({ type: 'done', output });
    } catch (error) {
      link.send({ type: 'failed', error: messageOf(error) });
    }
  });
}
