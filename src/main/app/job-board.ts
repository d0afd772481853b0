import { countBy } from '../../shared/collections';
import { UserError } from '../../shared/errors';
import type { Progress } from '../../shared/task';
import type { Job, JobKind, JobOf, JobOutcome, JobResults } from '../../shared/views';
import type { JobControl } from '../jobs/compute';
import { explainFailure } from '../store/failures';
import type { LogFile } from './log-file';

interface Entry {
  job: JobOf<JobKind>;
  cancelling: AbortController;
  finished: Promise<JobOutcome<JobKind>>;
  watcher?: (progress: Progress) => void;
}

/** Long work. A job stays listed, with its outcome, until it is dismissed or run again. */
export class JobBoard {
  private readonly entries = new Map<number, Entry>();
  private lastId = 0;

  constructor(private readonly log: LogFile) {}

  /** Two jobs of one title never run together. */
  start<Kind extends JobKind>(
    kind: Kind,
    title: string,
    work: (control: JobControl) => Promise<JobResults[Kind]>,
  ): { jobId: number } {
    for (const { job } of this.entries.values()) {
      if (job.title !== title) continue;
      if (!job.outcome) throw new UserError(`${title} is already under way; wait for it or cancel it.`);
      this.entries.delete(job.id);
    }
    const job: JobOf<JobKind> = {
      id: ++this.lastId,
      kind,
      title,
      progress: { stage: 'Starting', fraction: 0 },
      notices: [],
      outcome: null,
    };
    const cancelling = new AbortController();
    const onProgress = (progress: Progress): void => {
      job.progress = progress;
      this.entries.get(job.id)?.watcher?.(progress);
    };
    const run = async (): Promise<JobOutcome<JobKind>> => {
      // The caller gets its answer before the work takes the thread.
      await new Promise(setImmediate);
      try {
        const result = await work({
          signal: cancelling.signal,
          onProgress,
          onNotice: (notice) => job.notices.push(notice),
        });
        job.outcome = { state: 'done', result };
        this.log.note(
          title,
          Array.isArray(result) ? Object.fromEntries(countBy(result, ({ state }) => state)) : (result ?? {}),
        );
      } catch (error) {
        this.log.noteFailure(title, error);
        job.outcome = cancelling.signal.aborted
          ? { state: 'cancelled' }
          : { state: 'failed', error: explainFailure(error) };
      }
      return job.outcome;
    };
    this.entries.set(job.id, { job, cancelling, finished: run() });
    return { jobId: job.id };
  }

  isRunning(kind: JobKind, title?: string): boolean {
    return this.list().some((job) => !job.outcome && job.kind === kind && job.title === (title ?? job.title));
  }

  /** Calls back if the job succeeds and nobody has asked it to stop. */
  whenDone(id: number, callback: () => void): void {
    const entry = this.entries.get(id);
    void entry?.finished.then(({ state }) => state === 'done' && !entry.cancelling.signal.aborted && callback());
  }

  list(): Job[] {
    return [...this.entries.values()].map(({ job }) => job as Job);
  }

  /** The job's result; throws if it fails or is cancelled. */
  async finish<Kind extends JobKind>(id: number, watcher?: (progress: Progress) => void): Promise<JobResults[Kind]> {
    const entry = this.entries.get(id);
    if (!entry) throw new Error(`There is no job ${id}.`);
    entry.watcher = watcher;
    const outcome = await entry.finished;
    if (outcome.state === 'done') return outcome.result as JobResults[Kind];
    throw new UserError(outcome.state === 'failed' ? outcome.error : 'Cancelled.');
  }

  async ended(id: number): Promise<void> {
    await this.entries.get(id)?.finished;
  }

  cancel(id: number): void {
    this.entries.get(id)?.cancelling.abort();
  }

  dismiss(id: number): void {
    if (this.entries.get(id)?.job.outcome) this.entries.delete(id);
  }

  /** Cancels every job, waits for each to stop, and forgets them. */
  async stop(): Promise<void> {
    while (this.entries.size > 0) {
      const stopping = [...this.entries.values()];
      for (const { cancelling } of stopping) cancelling.abort();
      await Promise.all(stopping.map(({ finished }) => finished));
      for (const { job } of stopping) this.entries.delete(job.id);
    }
  }
}
