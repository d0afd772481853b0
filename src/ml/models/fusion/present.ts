import { chunks, getOrCreate } from '../../../shared/collections';
import type { Assignment } from '../../../shared/decisions';
import type { History } from '../../../shared/history';
import { yielding } from '../../../shared/task';
import { corpusOf } from '../../text/corpus';
import { Evidence } from './evidence';
import { NOBODY } from './ledger';

/** The evidence as it stands at the end of a history. It owes nothing to training, so it outlasts any one model. */
class Present {
  private assignments: Assignment[] = [];
  private assumed = new Map<number, Assignment>();

  constructor(
    readonly evidence: Evidence,
    readonly now: number,
  ) {}

  /** Counts these assignments as fixes, in place of any others. */
  assume(assignments: Assignment[]): void {
    if (assignments === this.assignments) return;
    const { ledger, corpus } = this.evidence;
    const next = new Map<number, Assignment>();
    for (const assignment of assignments) {
      const bug = corpus.positions.get(assignment.id);
      if (bug !== undefined && corpus.bugs[bug].closedAt === null) next.set(bug, assignment);
    }
    for (const bug of this.assumed.keys()) if (!next.has(bug)) ledger.assume(bug, NOBODY, this.now);
    for (const [bug, { login, at }] of next) {
      if (this.assumed.get(bug)?.login !== login)
        ledger.assume(bug, ledger.personOf(login), Math.min(at, this.now - 1));
    }
    this.assignments = assignments;
    this.assumed = next;
  }
}

async function replay(history: History): Promise<Present> {
  const evidence = new Evidence(await corpusOf(history));
  // Just after the last activity, so that it counts.
  const now = history.now + 1;
  // The first ranking would do this in one go, and hold up the lead's decisions.
  const task = yielding();
  for (const [{ filedAt }] of chunks(evidence.corpus.bugs, 50)) {
    for (const words of evidence.words) words.advanceTo(Math.min(filedAt, now));
    await task.report({ stage: 'Replaying the history', fraction: 0 });
  }
  return new Present(evidence, now);
}

const presents = new WeakMap<History, Promise<Present>>();

export function presentOf(history: History): Promise<Present> {
  return getOrCreate(presents, history, () => replay(history));
}
