import { chunks, getOrCreate } from '../../shared/collections';
import type { History, PastBug } from '../../shared/history';
import { type Task, yielding } from '../../shared/task';
import { findTemplateLines } from './layout';
import { TermReader } from './term-reader';
import { TextIndex } from './text-index';

/** Roughly how many words are indexed. Older bugs say little of today's team, and would cost seconds. */
const WORD_BUDGET = 1_500_000;
/** What a bug with no description counts for. */
const FEWEST_WORDS = 35;
export const MOST_BUGS = Math.ceil(WORD_BUDGET / FEWEST_WORDS) + 1;
const REPORTS_SEARCHED_FOR_TEMPLATES = 3000;

/** The part of a history that is recent enough to consult, and its text index. */
export interface Corpus {
  /** Every bug filed from this time on is here; of older ones, only those closed since. */
  wholeFrom: number;
  bugs: PastBug[];
  positions: Map<string, number>;
  index: TextIndex;
}

const corpora = new WeakMap<History, Promise<Corpus>>();
const readers = new WeakMap<History, TermReader>();

/** The filing time at which the budget of words runs out. */
export function horizonOf(newestFirst: [filedAt: number, descriptionLength: number][]): number {
  let words = 0;
  const oldest = newestFirst.find(([, length]) => {
    words += FEWEST_WORDS + Math.min(150, length / 10);
    return words > WORD_BUDGET;
  });
  return oldest?.[0] ?? Number.NEGATIVE_INFINITY;
}

async function build(history: History, task: Task): Promise<Corpus> {
  const wholeFrom = horizonOf(
    history.bugs
      .slice(-MOST_BUGS)
      .reverse()
      .map(({ filedAt, description }) => [filedAt, description.length]),
  );
  const bugs = history.bugs.filter(({ filedAt, closedAt }) => (closedAt ?? filedAt) >= wholeFrom);
  const templateLines = new Set(findTemplateLines(bugs.slice(-REPORTS_SEARCHED_FOR_TEMPLATES)));
  const reader = new TermReader(templateLines, readers.get(history), bugs);
  readers.set(history, reader);
  for (const some of chunks(bugs, 50)) {
    for (const bug of some) reader.learn(bug);
    await task.report({ stage: 'Reading the reports', fraction: 0 });
  }
  return { wholeFrom, bugs, positions: new Map(bugs.map(({ id }, n) => [id, n])), index: new TextIndex(bugs, reader) };
}

/** Spares the corpus of `later` the reading of the reports that it shares with `earlier`. */
export function handDownReadings(earlier: History, later: History): void {
  const reader = readers.get(earlier);
  if (reader) readers.set(later, reader);
}

export function corpusOf(history: History): Promise<Corpus> {
  return getOrCreate(corpora, history, () => build(history, yielding()));
}
