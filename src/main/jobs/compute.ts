import type { Run } from '../../ml/evaluation/experiment';
import { type BackendChoice, BackendUnavailable } from '../../shared/backends';
import { UserError } from '../../shared/errors';
import type { Progress } from '../../shared/task';
import type { ComputeLauncher, Work, WorkName } from './protocol';

export interface JobControl {
  signal: AbortSignal;
  onProgress(progress: Progress): void;
  onNotice(notice: string): void;
}

/** The compute process died, as opposed to reporting an error. */
export class ComputeLost extends UserError {}

/** Runs work in a process of its own, so that a crash there costs this work and nothing else. */
export async function compute<Name extends WorkName>(
  { launchCompute, dataFolder }: { launchCompute: ComputeLauncher; dataFolder: string },
  backend: BackendChoice,
  name: Name,
  input: Work[Name]['input'],
  control?: JobControl & { onRun?(run: Run): void },
): Promise<Work[Name]['output']> {
  const link = await launchCompute(backend === 'webgpu');
  const cancel = (): void => link.send({ type: 'cancel' });
  try {
    control?.signal.throwIfAborted();
    control?.signal.addEventListener('abort', cancel);
    const output = await new Promise((resolve, reject) => {
      link.onClose(() =>
        reject(new ComputeLost('The compute process stopped unexpectedly; the project is as it was.')),
      );
      link.onMessage((message) => {
        if (message.type === 'progress') control?.onProgress(message.progress);
        else if (message.type === 'notice') control?.onNotice(message.notice);
        else if (message.type === 'run') control?.onRun?.(message.run);
        else if (message.type === 'done') resolve(message.output);
        else reject(new (message.isBackendUnavailable ? BackendUnavailable : UserError)(message.error));
      });
      link.send({ type: 'start', name, input, dataFolder });
    });
    control?.signal.throwIfAborted();
    return output as Work[Name]['output'];
  } finally {
    control?.signal.removeEventListener('abort', cancel);
    link.close();
  }
}
