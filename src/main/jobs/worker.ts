import { replay } from '../../ml/evaluation/replay';
import { trainModel } from '../../ml/models/registry';
import { startBackend } from '../../ml/tensor/backends';
import { messageOf } from '../../shared/errors';
import { createTask, type Task } from '../../shared/task';
import { loadNativeTensorFlow } from './native-tensorflow';
import type { FromCompute, Link, ToCompute, Work, WorkName } from './protocol';

const WORK: { [Name in WorkName]: (input: Work[Name]['input'], task: Task) => Promise<Work[Name]['output']> } = {
  probeBackend: () => startBackend('auto', loadNativeTensorFlow),
  train: (request, task) => trainModel(request, task, loadNativeTensorFlow),
  evaluate: (request, task) => replay(request, task, loadNativeTensorFlow),
};

/** The compute process: does one piece of work, and ends when the core lets go of it. */
export function serveWork(link: Link<FromCompute, ToCompute>): void {
  const cancelling = new AbortController();
  const task = createTask(cancelling.signal, (progress) => link.send({ type: 'progress', progress }));
  link.onClose(() => process.exit());
  link.onMessage(async (message) => {
    if (message.type === 'cancel') return cancelling.abort();
    try {
      link.send({ type: 'done', output: await WORK[message.name](message.input as never, task) });
    } catch (error) {
      link.send({ type: 'failed', error: messageOf(error) });
    }
  });
}
