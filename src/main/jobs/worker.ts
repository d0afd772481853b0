import { type Run, runExperiment } from '../../ml/evaluation/experiment';
import { tryBackend } from '../../ml/lab/backend-trial';
import { startBackend } from '../../ml/lab/tensor/backends';
import type { Ranker } from '../../ml/model';
import { loadRanker, trainModel } from '../../ml/registry';
import type { Runtime } from '../../ml/runtime';
import { BackendUnavailable } from '../../shared/backends';
import { messageOf } from '../../shared/errors';
import type { History } from '../../shared/history';
import { createTask, type Task } from '../../shared/task';
import type { FromCompute, Link, StoredHistory, ToCompute, Work, WorkName } from './protocol';

interface Reading {
  history: History;
  /** Stores what training has worked out on its way, so that the core need not do it again. */
  keepEvidence?(): Promise<void>;
}
export type HistoryReader = (stored: StoredHistory, dataFolder: string) => Reading;

type Worker<Name extends WorkName> = (
  input: Work[Name]['input'],
  task: Task,
  runtime: Runtime,
  keep: (run: Run) => void,
  read: (stored: StoredHistory) => Reading,
) => Promise<Work[Name]['output']>;

let ranker: Required<Ranker>;

const WORK: { [Name in WorkName]: Worker<Name> } = {
  probeBackend: (_input, _task, runtime) => startBackend('auto', runtime),
  tryBackend: (name, _task, runtime) => tryBackend(name, runtime),
  async train({ history: given, ...request }, task, runtime, _keep, read) {
    const { history, keepEvidence } = 'path' in given ? read(given) : { history: given };
    const trained = await trainModel({ ...request, history }, task, runtime);
    await keepEvidence?.();
    return trained;
  },
  async loadRanker({ backend, model, data, history }, _task, runtime) {
    await startBackend(backend, runtime);
    ranker = await loadRanker(model, { data, history, runtime });
    return null;
  },
  rank({ reports, assignments }) {
    ranker.setAssignments(assignments);
    return ranker.rank(reports);
  },
  evaluate: runExperiment,
};

/** The compute process: does the work that it is sent. */
export function serveWork(
  link: Pick<Link<FromCompute, ToCompute>, 'send' | 'onMessage'>,
  runtimeIn: (dataFolder: string) => Runtime,
  read: HistoryReader = () => {
    throw new Error('This process cannot read a project.');
  },
): void {
  const cancelling = new AbortController();
  const task = createTask(cancelling.signal, (progress) => link.send({ type: 'progress', progress }));
  link.onMessage(async (message) => {
    if (message.type === 'cancel') return cancelling.abort();
    try {
      const keep = (run: Run): void => link.send({ type: 'run', run });
      const notify = (notice: string): void => link.send({ type: 'notice', notice });
      const output = await WORK[message.name](
        message.input as never,
        task,
        { ...runtimeIn(message.dataFolder), notify },
        keep,
        (stored) => read(stored, message.dataFolder),
      );
      link.send({ type: 'done', output });
    } catch (error) {
      link.send({ type: 'failed', error: messageOf(error), isBackendUnavailable: error instanceof BackendUnavailable });
    }
  });
}
