import { getOrCreate } from '../../shared/collections';
import type { Assignment } from '../../shared/decisions';
import type { History, Report } from '../../shared/history';
import { NONE } from '../numbering';
import { pausing } from '../text/corpus';
import { closest } from '../text/similar';
import { CLASS_EVIDENCE } from './classes/class-evidence';
import { wordModelsOf } from './evidence/words';
import type { Event } from './past/events';
import { type IndexesState, indexesOf, stateOf, updatedIndexes } from './past/indexes';
import { Past, Query } from './query';
import type { WordModel, WordModelState } from './words/word-model';

/** All that is slow to build for a history, as plain data. */
export interface PresentState {
  indexes: IndexesState;
  words: Record<string, WordModelState>;
}

const WEAKEST_SIMILAR = 0.1;
const BUGS_BETWEEN_PAUSES = 50;

function* wordModelsIn(past: Past): Generator<[name: string, model: WordModel]> {
  yield* wordModelsOf(past);
  for (const [name, evidence] of Object.entries(CLASS_EVIDENCE)) yield [name, evidence.indexOf(past).words];
}

/** The evidence as it stands at the end of a history. It owes nothing to training, so it outlasts any one model. */
export class Present {
  private assignments: Assignment[] = [];
  private last: Query | undefined;

  private constructor(readonly past: Past) {}

  /** The first ranking would replay the word models in one go, and hold up the lead's decisions. */
  static async of(past: Past): Promise<Present> {
    const pause = pausing();
    const { filedAt } = past.facts;
    for (const [, model] of wordModelsIn(past)) {
      for (let bug = 0; bug < filedAt.length && filedAt[bug] < past.now; bug += BUGS_BETWEEN_PAUSES)
        if (model.advanceTo(filedAt[bug])) await pause();
    }
    return new Present(past);
  }

  /** Takes the state over. Null if the changes call for building it again. */
  static async updated({ indexes, words }: PresentState, changes?: History): Promise<Present | null> {
    const updated = await updatedIndexes(indexes, changes);
    return updated && Present.of(new Past(updated, words));
  }

  get state(): PresentState {
    const { past } = this;
    const words = Array.from(wordModelsIn(past), ([name, model]) => [name, model.stateAt(past.now)]);
    return { indexes: stateOf(past.indexes), words: Object.fromEntries(words) };
  }

  /** A report's questions share their look-ups if they are asked one after another. */
  query(report: Report): Query {
    if (this.last?.report !== report) this.last = new Query(this.past, report, this.past.now);
    return this.last;
  }

  /** The bugs whose text is closest to the report's, whenever they were filed. */
  similarTo(report: Report, top: number): { id: string; similarity: number }[] {
    const {
      indexes: { words },
      facts: { ids },
      positions,
    } = this.past;
    const itself = positions.find(report.id);
    this.last = undefined;
    const { items, scores } = closest(
      words.search(words.vectorOf(report, ids.length, itself !== NONE), ids.length, itself),
      top,
    );
    return items.flatMap((bug, n) =>
      scores[n] < WEAKEST_SIMILAR ? [] : { id: ids[bug], similarity: Math.min(1, scores[n]) },
    );
  }

  /** Counts these assignments as fixes, in place of any others. */
  assume(assignments: Assignment[]): void {
    if (assignments === this.assignments || assignments.length + this.assignments.length === 0) return;
    const { log, positions, facts, now } = this.past;
    const fixes = assignments.flatMap(({ id, login, at }): Event[] => {
      const bug = positions.find(id);
      const isOpen = bug !== NONE && !Number.isFinite(facts.closedAt[bug]);
      return isOpen ? [[bug, log.personOf(login), Math.min(at, now - 1)]] : [];
    });
    log.assume(fixes);
    this.assignments = assignments;
    this.last = undefined;
  }
}

const presents = new WeakMap<History, Promise<Present>>();

/** It goes on from `replayed`, a past that has already been taken through this history, if there is one. */
export function presentOf(history: History, replayed?: Past): Promise<Present> {
  return getOrCreate(presents, history, async () => Present.of(replayed ?? new Past(await indexesOf(history))));
}
