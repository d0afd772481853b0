import { chunks, getOrCreate } from '../../shared/collections';
import type { Assignment } from '../../shared/decisions';
import type { History, Report } from '../../shared/history';
import { yielding } from '../../shared/task';
import { type CorpusState, corpusOf, extendedCorpus, stateOfCorpus } from '../text/corpus';
import type { IndexState } from '../text/text-index';
import { NOBODY } from './activity-log';
import { SHINGLE_INDEXES } from './evidence/near-copies';
import { CLASSIFIER_NAMES, wordModelsOf } from './evidence/words';
import { Past, Query } from './query';
import { places } from './targets/component';
import { fates } from './targets/fate';
import { labelEvidence, priorityEvidence } from './targets/labels';
import { requests } from './targets/lacks';

/** The evidence as it stands at the end of a history. It owes nothing to training, so it outlasts any one model. */
export class Present {
  private assignments: Assignment[] = [];
  private assumed = new Map<number, Assignment>();

  constructor(readonly past: Past) {}

  query(report: Report): Query {
    return new Query(this.past, report, this.past.now, this.past.corpus.bugs.length);
  }

  /** Counts these assignments as fixes, in place of any others. */
  assume(assignments: Assignment[]): void {
    if (assignments === this.assignments) return;
    const { log, corpus } = this.past;
    const next = new Map<number, Assignment>();
    for (const assignment of assignments) {
      const bug = corpus.positions.get(assignment.id);
      if (bug !== undefined && corpus.bugs[bug].closedAt === null) next.set(bug, assignment);
    }
    for (const bug of this.assumed.keys()) if (!next.has(bug)) log.assume(bug, NOBODY, this.past.now);
    for (const [bug, { login, at }] of next) {
      if (this.assumed.get(bug)?.login !== login) log.assume(bug, log.personOf(login), Math.min(at, this.past.now - 1));
    }
    this.assignments = assignments;
    this.assumed = next;
  }
}

/** All that is slow to build for a history. */
type PresentState = { corpus: CorpusState } & NonNullable<Past['stored']>;

/** Keeps the state between runs. Writing null drops it. */
export interface IndexCache {
  read(): PresentState | undefined;
  write(state: PresentState | null): void;
}

/** A smaller corpus is built about as fast as it is read. */
const FEWEST_BUGS_CACHED = 1000;

async function build(history: History, cache: IndexCache | undefined): Promise<Present> {
  const stored = cache?.read();
  const extended = stored && extendedCorpus(history, stored.corpus);
  const past = extended ? new Past(extended, history, stored) : new Past(await corpusOf(history), history);
  // The first ranking would do this in one go, and hold up the lead's decisions.
  const task = yielding();
  const pause = (): Promise<void> => task.report({ stage: 'Replaying the history', fraction: 0 });
  const models = new Map(wordModelsOf(past).map((model, n) => [CLASSIFIER_NAMES[n], model]));
  for (const evidence of [fates, places, labelEvidence, priorityEvidence, requests]) {
    models.set(evidence.labelling.name, evidence.indexOf(past).words);
    await pause();
  }
  const shingles: IndexState[] = [];
  for (const indexOf of SHINGLE_INDEXES) {
    shingles.push(indexOf(past).state);
    await pause();
  }
  for (const [{ filedAt }] of chunks(past.corpus.bugs, 50)) {
    for (const model of models.values()) model.advanceTo(Math.min(filedAt, past.now));
    await pause();
  }
  // A state is stored only as built from nothing, so that small differences cannot pile up.
  if (cache && !extended) {
    const words = Object.fromEntries(Array.from(models, ([name, model]) => [name, model.stateAt(past.now)]));
    cache.write(
      past.corpus.bugs.length < FEWEST_BUGS_CACHED ? null : { corpus: stateOfCorpus(past.corpus), shingles, words },
    );
  }
  return new Present(past);
}

const presents = new WeakMap<History, Promise<Present>>();

export function presentOf(history: History, cache?: IndexCache): Promise<Present> {
  return getOrCreate(presents, history, () => build(history, cache));
}
