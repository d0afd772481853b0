import { DAY } from '../../shared/time';

export const ACTIVITY_SAMPLE = 2000;

/** The newest time that has at least `count` events in the `span` leading up to it. */
function newestRun(newestFirst: number[], count: number, span: number): number | undefined {
  return newestFirst.find((time, n) => time - newestFirst[n + count - 1] <= span);
}

/** The mirror's last sustained activity: a stray late edit does not move it. Times are newest first. */
export function lastSustainedActivity({ filings, edits }: { filings: number[]; edits: number[] }): number | null {
  const runs = [newestRun(filings, 3, 90 * DAY), newestRun(edits, 10, 14 * DAY)].filter((time) => time !== undefined);
  return runs.length > 0 ? Math.max(...runs) : (filings[0] ?? edits[0] ?? null);
}
