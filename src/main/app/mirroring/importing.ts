import { basename } from 'node:path';
import { sum } from '../../../shared/collections';
import { UserError } from '../../../shared/errors';
import type { ImportSummary } from '../../../shared/imports';
import type { Task } from '../../../shared/task';
import { counted } from '../../../shared/wording';
import { areaBeside, areaWithin } from '../../store/staging-area';
import { describeFailure } from '../../trackers/read-export';
import type { Sink } from '../../trackers/reader';
import type { InputFile } from '../../trackers/sources';
import type { Host } from '../host';
import type { Project } from '../project';
import { exportsIn } from './exports-in';
import { Intake } from './intake';

const MOST_FAILURES_NAMED = 50;

/** Where exports go. Each of the two keeps all of its work, or none if the work throws. */
export interface Receiver {
  take(read: (sink: Sink) => Promise<void>, name: string): Promise<void>;
  takeTogether(work: () => Promise<void>): Promise<void>;
}

/** Reads each export in the files. One that cannot be read costs only itself: the sentences returned say which and why. */
export async function readFiles(files: InputFile[], receiver: Receiver, host: Host, task: Task): Promise<string[]> {
  const size = Math.max(1, sum(files.map((file) => file.size)));
  const failures: string[] = [];
  let bytesRead = 0;
  const noteBytes = (count: number): void => {
    bytesRead += count;
  };

  async function succeeds(name: string, work: Promise<void>): Promise<boolean> {
    try {
      await work;
      return true;
    } catch (error) {
      const failure = describeFailure(name, error);
      if (failure === null) throw error;
      failures.push(failure);
      return false;
    }
  }

  let anyRead = false;
  for (const file of files) {
    const stage = `Reading ${files.length === 1 ? basename(file.path) : counted(files.length, 'file')}`;
    const pause = (): Promise<void> => task.report({ stage, fraction: Math.min(1, bytesRead / size) });
    let read = 0;
    const readAll = async (): Promise<void> => {
      for await (const each of exportsIn(file, host, { onBytes: noteBytes, pause }))
        if (await succeeds(each.name, receiver.take(each.read, each.name))) read++;
    };
    // An archive that is itself damaged gives nothing, not even the files before the damage.
    if ((await succeeds(basename(file.path), receiver.takeTogether(readAll))) && read > 0) anyRead = true;
  }
  if (!anyRead) throw new UserError(failures.at(files.length === 1 ? -1 : 0) ?? 'There are no files to read there.');
  return failures;
}

/** `isNew` says that the project was made for this import, and is not open yet. */
export async function importFiles(
  project: Project,
  files: InputFile[],
  task: Task,
  isNew = false,
): Promise<ImportSummary> {
  const intake = new Intake(project, (isNew ? areaWithin : areaBeside)(project.db));
  try {
    const failures = await readFiles(files, intake, project.host, task);
    if (failures.length > 0 && !intake.hasRecords) throw new UserError(failures[0]);
    await task.report({ stage: `Indexing ${counted(intake.bugsRead, 'bug')}`, fraction: 1 });
    const summary = intake.publish();
    const unnamed = failures.length - MOST_FAILURES_NAMED;
    const more = unnamed > 0 ? [`${counted(unnamed, 'more file')} could not be read.`] : [];
    return {
      ...summary,
      failed: failures.length,
      warnings: [...failures.slice(0, MOST_FAILURES_NAMED), ...more, ...summary.warnings],
    };
  } finally {
    intake.close();
  }
}
