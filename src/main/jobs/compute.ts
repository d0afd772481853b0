import type { Run } from '../../ml/evaluation/experiment';
import { type BackendChoice, BackendUnavailable } from '../../shared/backends';
import { UserError } from '../../shared/errors';
import type { Progress } from '../../shared/task';
import type { ComputeLauncher, FromCompute, Link, ToCompute, Work, WorkName } from './protocol';

export interface JobControl {
  signal: AbortSignal;
  onProgress(progress: Progress): void;
  onNotice(notice: string): void;
}

/** The compute process died, as opposed to reporting an error. */
export class ComputeLost extends UserError {}

type Control = JobControl & { onRun?(run: Run): void };
type Launcher = { launchCompute: ComputeLauncher; dataFolder: string };

/** A process of its own, so that a crash there costs its work and nothing else. It does one piece at a time. */
export class ComputeProcess {
  private onMessage: (message: FromCompute) => void = () => {};
  private onLost: (error: ComputeLost) => void = () => {};
  private loss: ComputeLost | null = null;

  private constructor(
    private readonly link: Link<ToCompute, FromCompute>,
    private readonly dataFolder: string,
  ) {
    link.onMessage((message) => this.onMessage(message));
    link.onClose(() => {
      this.loss = new ComputeLost('The compute process stopped unexpectedly; the project is as it was.');
      this.onLost(this.loss);
    });
  }

  static async start({ launchCompute, dataFolder }: Launcher, backend: BackendChoice): Promise<ComputeProcess> {
    return new ComputeProcess(await launchCompute(backend === 'webgpu'), dataFolder);
  }

  async run<Name extends WorkName>(
    name: Name,
    input: Work[Name]['input'],
    control?: Control,
  ): Promise<Work[Name]['output']> {
    const cancel = (): void => this.link.send({ type: 'cancel' });
    control?.signal.throwIfAborted();
    if (this.loss) throw this.loss;
    control?.signal.addEventListener('abort', cancel);
    const done = new Promise((resolve, reject) => {
      this.onLost = reject;
      this.onMessage = (message) => {
        if (message.type === 'progress') control?.onProgress(message.progress);
        else if (message.type === 'notice') control?.onNotice(message.notice);
        else if (message.type === 'run') control?.onRun?.(message.run);
        else if (message.type === 'done') resolve(message.output);
        else reject(new (message.isBackendUnavailable ? BackendUnavailable : UserError)(message.error));
      };
      this.link.send({ type: 'start', name, input, dataFolder: this.dataFolder });
    });
    const output = await done.finally(() => control?.signal.removeEventListener('abort', cancel));
    control?.signal.throwIfAborted();
    return output as Work[Name]['output'];
  }

  close(): void {
    this.link.close();
  }
}

/** Starts a process for one piece of work. */
export async function compute<Name extends WorkName>(
  host: Launcher,
  backend: BackendChoice,
  name: Name,
  input: Work[Name]['input'],
  control?: Control,
): Promise<Work[Name]['output']> {
  const computer = await ComputeProcess.start(host, backend);
  return computer.run(name, input, control).finally(() => computer.close());
}
