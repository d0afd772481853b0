import { chunks, getOrCreate } from '../../shared/collections';
import type { History, PastBug } from '../../shared/history';
import { yielding } from '../../shared/task';
import { findTemplateLines } from './layout';
import { TermReader } from './term-reader';
import { TextIndex } from './text-index';

/** Roughly how many words are indexed. Older bugs say little of today's team, and would cost seconds. */
const WORD_BUDGET = 1_500_000;
/** What a bug with no description counts for. */
const FEWEST_WORDS = 35;
/** A stored corpus is extended until it has this share more bugs, and is then built again. */
export const MOST_GROWTH = 0.05;
export const MOST_BUGS = Math.ceil(WORD_BUDGET / FEWEST_WORDS) + 1;
const REPORTS_SEARCHED_FOR_TEMPLATES = 3000;

/** The part of a history that is recent enough to consult, and its text index. */
export interface Corpus {
  /** Every bug filed from this time on is here; of older ones, only those closed since. */
  wholeFrom: number;
  bugs: PastBug[];
  filedAt: number[];
  index: TextIndex;
}

/** The filing time at which the budget of words runs out. */
export function horizonOf(newestFirst: [filedAt: number, descriptionLength: number][]): number {
  let words = 0;
  const oldest = newestFirst.find(([, length]) => {
    words += FEWEST_WORDS + Math.min(150, length / 10);
    return words > WORD_BUDGET;
  });
  return oldest?.[0] ?? Number.NEGATIVE_INFINITY;
}

export const isWithin = ({ filedAt, closedAt }: PastBug, wholeFrom: number): boolean =>
  (closedAt ?? filedAt) >= wholeFrom;

/** Gives a pause, to be awaited between pieces of indexing so that other work can go on. */
export function pausing(): () => Promise<void> {
  const task = yielding();
  return () => task.report({ stage: 'Reading the reports', fraction: 0 });
}

async function build(history: History): Promise<Corpus> {
  const newestFirst = history.bugs.slice(-MOST_BUGS).reverse();
  const wholeFrom = horizonOf(newestFirst.map(({ filedAt, description }) => [filedAt, description.length]));
  const bugs = history.bugs.filter((bug) => isWithin(bug, wholeFrom));
  const reader = new TermReader(new Set(findTemplateLines(bugs.slice(-REPORTS_SEARCHED_FOR_TEMPLATES))));
  const pause = pausing();
  for (const some of chunks(bugs, 50)) {
    for (const bug of some) reader.learn(bug);
    await pause();
  }
  return { wholeFrom, bugs, filedAt: bugs.map(({ filedAt }) => filedAt), index: new TextIndex(bugs, reader) };
}

const corpora = new WeakMap<History, Promise<Corpus>>();

export function corpusOf(history: History): Promise<Corpus> {
  return getOrCreate(corpora, history, () => build(history));
}
