import type { Command } from 'commander';
import type { Progress } from '../../shared/task';
import type { JobKind, JobResults } from '../../shared/views';
import { roughDuration } from '../../shared/wording';
import { type App, createApp } from '../app';
import type { HostMaker } from './node-host';

/** What one command works with. */
export interface Session {
  app: App;
  projectPath: string;
  /** Prints `data` under `--json`, and otherwise the text for people. */
  print(data: unknown, text: () => string): void;
  /** Waits for a job, showing its progress; Ctrl+C cancels it. */
  follow<Kind extends JobKind>(kind: Kind, started: { jobId: number }): Promise<JobResults[Kind]>;
}

/** Bug text must not be able to drive the terminal. */
export function printable(text: string): string {
  return text.replace(/(?![\n\t])\p{Cc}/gu, '');
}

async function follow<Kind extends JobKind>(app: App, jobId: number): Promise<JobResults[Kind]> {
  const { SingleBar } = (await import('cli-progress')).default;
  const bar = new SingleBar({ format: '{bar} {stage} {left}', barsize: 24, clearOnComplete: true, hideCursor: false });
  const cancel = (): void => void app.call('cancelJob', { id: jobId });
  const show = ({ stage, fraction, secondsLeft }: Progress): void =>
    bar.update(fraction, {
      stage: printable(stage),
      left: secondsLeft === undefined ? '' : `(about ${roughDuration(secondsLeft)} left)`,
    });
  process.once('SIGINT', cancel);
  bar.start(1, 0, { stage: '', left: '' });
  try {
    return await app.finishJob<Kind>(jobId, show);
  } finally {
    bar.stop();
    process.off('SIGINT', cancel);
    const { jobs } = await app.call('status', {});
    for (const notice of jobs.find(({ id }) => id === jobId)?.notices ?? [])
      process.stderr.write(`${printable(notice)}\n`);
  }
}

/** Adds commands that share `--project` and `--json`. */
export class Commands {
  constructor(
    private readonly program: Command,
    private readonly hostOf: HostMaker,
  ) {}

  /** `run` gets the command's arguments and options, as commander passes them. */
  add<Args extends unknown[]>(
    usage: string,
    description: string,
    run: (session: Session, ...args: Args) => Promise<void>,
    { opensProject = true } = {},
  ): Command {
    const command = this.program
      .command(usage)
      .description(description)
      .requiredOption('--project <file>', 'the project file')
      .option('--json', 'print only JSON');
    return command.action(async (...args) => {
      const { project, json } = command.opts<{ project: string; json?: boolean }>();
      const app = createApp(this.hostOf(false));
      const session: Session = {
        app,
        projectPath: project,
        print: (data, text) => process.stdout.write(`${json ? JSON.stringify(data) : printable(text())}\n`),
        follow: (_kind, { jobId }) => follow(app, jobId),
      };
      try {
        if (opensProject) await app.call('openProject', { path: project });
        await run(session, ...(args as Args));
      } finally {
        await app.close();
      }
    });
  }
}
