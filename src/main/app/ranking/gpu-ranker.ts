import type { Ranker } from '../../../ml/model';
import type { Assignment } from '../../../shared/decisions';
import type { Report } from '../../../shared/history';
import type { Candidate } from '../../../shared/ranking';
import { ComputeProcess } from '../../jobs/compute';
import type { Work } from '../../jobs/protocol';
import type { Project } from '../project';
import { rememberedGpu } from './backends';

/** Starting on the GPU takes about as long as the CPU does over this many reports. */
export const WORTH_STARTING = 1000;
/** A smaller batch is quicker where it is. */
const SMALLEST_BATCH = 16;
const IDLE_MS = 5000;

/**
 * Ranks as `local` does, but moves a long run of batches to the GPU, if `auto` has found one to be fastest.
 * The two rank alike, so if the GPU fails the CPU simply goes on.
 */
export function withGpu(
  local: Required<Ranker>,
  project: Project,
  source: Omit<Work['loadRanker']['input'], 'backend'>,
): Required<Ranker> {
  let assignments: Assignment[] = [];
  let reportsInRun = 0;
  let remote: ComputeProcess | null = null;
  let hasFailed = false;
  let idling: NodeJS.Timeout | undefined;
  let backlog: Promise<unknown> = Promise.resolve();

  function endRun(): void {
    project.closing.removeEventListener('abort', endRun);
    remote?.close();
    remote = null;
    reportsInRun = 0;
  }

  async function rankOnGpu(reports: Report[]): Promise<Candidate[][] | null> {
    reportsInRun += reports.length;
    if (!remote) {
      const gpu = reportsInRun > WORTH_STARTING && !hasFailed && (await rememberedGpu(project.host));
      if (!gpu) return null;
      remote = await ComputeProcess.start(project.host, gpu.name);
      project.closing.throwIfAborted();
      project.closing.addEventListener('abort', endRun);
      await remote.run('loadRanker', { ...source, backend: gpu.name });
    }
    return remote.run('rank', { reports, assignments });
  }

  async function rankBatch(reports: Report[]): Promise<Candidate[][]> {
    clearTimeout(idling);
    const rankings = await rankOnGpu(reports).catch(() => {
      hasFailed = true;
      endRun();
    });
    idling = setTimeout(endRun, IDLE_MS).unref();
    return rankings ?? local.rank(reports);
  }

  return {
    explain: local.explain,
    setAssignments(latest) {
      assignments = latest;
      local.setAssignments(latest);
    },
    rank(reports) {
      if (reports.length < SMALLEST_BATCH) return local.rank(reports);
      const rankings = backlog.then(() => rankBatch(reports));
      backlog = rankings.catch(() => {});
      return rankings;
    },
  };
}
