import { basename } from 'node:path';
import { sum } from '../../../shared/collections';
import { UserError } from '../../../shared/errors';
import type { Task } from '../../../shared/task';
import type { ImportSummary } from '../../../shared/views';
import { counted } from '../../../shared/wording';
import { describeFailure, readExport } from '../../trackers/read-export';
import type { Sink } from '../../trackers/reader';
import { type InputFile, sourcesIn } from '../../trackers/sources';
import type { Project } from '../project';
import { Intake } from './intake';

const MOST_FAILURES_NAMED = 50;

/**
 * Hands each export in the files to `take`. One that cannot be read costs only itself:
 * the sentences returned say which and why.
 */
export async function readFiles(
  files: InputFile[],
  take: (read: (sink: Sink) => Promise<void>, name: string) => Promise<void>,
  task: Task,
): Promise<{ read: number; failures: string[] }> {
  const size = Math.max(1, sum(files.map((file) => file.size)));
  const failures: string[] = [];
  let bytesRead = 0;
  let read = 0;

  async function attempt(name: string, work: () => Promise<void>): Promise<void> {
    try {
      await work();
    } catch (error) {
      const failure = describeFailure(name, error);
      if (failure === null) throw error;
      failures.push(failure);
    }
  }

  for (const file of files) {
    const stage = files.length === 1 ? `Reading ${basename(file.path)}` : `Reading ${counted(files.length, 'file')}`;
    const pause = (): Promise<void> => task.report({ stage, fraction: Math.min(1, bytesRead / size) });
    await attempt(basename(file.path), async () => {
      for await (const source of sourcesIn(file, (count) => {
        bytesRead += count;
      })) {
        await attempt(source.name, async () => {
          await take((sink) => readExport(source, sink, pause), source.name);
          read++;
        });
      }
    });
  }
  if (read === 0) throw new UserError(failures[0] ?? 'There are no files to read there.');
  return { read, failures };
}

export async function importFiles(project: Project, files: InputFile[], task: Task): Promise<ImportSummary> {
  const intake = new Intake(project);
  try {
    const { failures } = await readFiles(files, (read, name) => intake.take(read, name), task);
    if (failures.length > 0 && !intake.hasRecords) throw new UserError(failures[0]);
    await task.report({ stage: `Indexing ${counted(intake.bugsRead, 'bug')}`, fraction: 1 });
    const summary = intake.publish();
    const unnamed = failures.length - MOST_FAILURES_NAMED;
    const more = unnamed > 0 ? [`${counted(unnamed, 'more file')} could not be read.`] : [];
    return { ...summary, warnings: [...failures.slice(0, MOST_FAILURES_NAMED), ...more, ...summary.warnings] };
  } finally {
    intake.close();
  }
}
