import { chunks, getOrCreate } from '../../shared/collections';
import type { Assignment } from '../../shared/decisions';
import type { History } from '../../shared/history';
import { yielding } from '../../shared/task';
import { corpusOf } from '../text/corpus';
import { NOBODY } from './activity-log';
import { wordModelsOf } from './evidence/words';
import { Past } from './query';

/** The evidence as it stands at the end of a history. It owes nothing to training, so it outlasts any one model. */
class Present {
  private assignments: Assignment[] = [];
  private assumed = new Map<number, Assignment>();

  constructor(
    readonly past: Past,
    readonly now: number,
  ) {}

  /** Counts these assignments as fixes, in place of any others. */
  assume(assignments: Assignment[]): void {
    if (assignments === this.assignments) return;
    const { log, corpus } = this.past;
    const next = new Map<number, Assignment>();
    for (const assignment of assignments) {
      const bug = corpus.positions.get(assignment.id);
      if (bug !== undefined && corpus.bugs[bug].closedAt === null) next.set(bug, assignment);
    }
    for (const bug of this.assumed.keys()) if (!next.has(bug)) log.assume(bug, NOBODY, this.now);
    for (const [bug, { login, at }] of next) {
      if (this.assumed.get(bug)?.login !== login) log.assume(bug, log.personOf(login), Math.min(at, this.now - 1));
    }
    this.assignments = assignments;
    this.assumed = next;
  }
}

async function replay(history: History): Promise<Present> {
  const past = new Past(await corpusOf(history));
  // Just after the last activity, so that it counts.
  const now = history.now + 1;
  // The first ranking would do this in one go, and hold up the lead's decisions.
  const task = yielding();
  for (const [{ filedAt }] of chunks(past.corpus.bugs, 50)) {
    for (const words of wordModelsOf(past)) words.advanceTo(Math.min(filedAt, now));
    await task.report({ stage: 'Replaying the history', fraction: 0 });
  }
  return new Present(past, now);
}

const presents = new WeakMap<History, Promise<Present>>();

export function presentOf(history: History): Promise<Present> {
  return getOrCreate(presents, history, () => replay(history));
}
