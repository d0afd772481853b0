import { chunks, getOrCreate } from '../../shared/collections';
import type { History, PastBug } from '../../shared/history';
import { yielding } from '../../shared/task';
import { hashOf } from './hash';
import { findTemplateLines } from './layout';
import { TermReader } from './term-reader';
import { type IndexState, TextIndex } from './text-index';

/** Roughly how many words are indexed. Older bugs say little of today's team, and would cost seconds. */
const WORD_BUDGET = 1_500_000;
/** What a bug with no description counts for. */
const FEWEST_WORDS = 35;
/** A stored corpus is extended until it has this share more bugs, and is then built again. */
const MOST_GROWTH = 0.05;
/** The history must reach back far enough to hold a stored corpus that has grown. */
const MARGIN = 1 + 2 * MOST_GROWTH;
export const MOST_BUGS = Math.ceil((MARGIN * WORD_BUDGET) / FEWEST_WORDS) + 1;
const REPORTS_SEARCHED_FOR_TEMPLATES = 3000;

/** The part of a history that is recent enough to consult, and its text index. */
export interface Corpus {
  /** Every bug filed from this time on is here; of older ones, only those closed since. */
  wholeFrom: number;
  bugs: PastBug[];
  positions: Map<string, number>;
  index: TextIndex;
}

/** A corpus without its bugs. Of their text it holds only hashes, and the lines that many reporters share. */
export interface CorpusState {
  wholeFrom: number;
  ids: string[];
  fingerprints: Int32Array;
  templateLines: Set<string>;
  termKeys: Int32Array;
  index: IndexState;
}

/** The filing time at which the budget of words runs out. */
export function horizonOf(newestFirst: [filedAt: number, descriptionLength: number][], margin = MARGIN): number {
  let words = 0;
  const oldest = newestFirst.find(([, length]) => {
    words += FEWEST_WORDS + Math.min(150, length / 10);
    return words > margin * WORD_BUDGET;
  });
  return oldest?.[0] ?? Number.NEGATIVE_INFINITY;
}

const positionsOf = (bugs: PastBug[]): Map<string, number> => new Map(bugs.map(({ id }, n) => [id, n]));
const isWithin = ({ filedAt, closedAt }: PastBug, wholeFrom: number): boolean => (closedAt ?? filedAt) >= wholeFrom;
const fingerprintOf = ({ summary, description, filedAt }: PastBug): number =>
  hashOf(`${filedAt} ${summary}`) ^ hashOf(description);

async function build(history: History): Promise<Corpus> {
  const newestFirst = history.bugs.slice(-MOST_BUGS).reverse();
  const wholeFrom = horizonOf(
    newestFirst.map(({ filedAt, description }) => [filedAt, description.length]),
    1,
  );
  const bugs = history.bugs.filter((bug) => isWithin(bug, wholeFrom));
  const reader = new TermReader(new Set(findTemplateLines(bugs.slice(-REPORTS_SEARCHED_FOR_TEMPLATES))));
  const task = yielding();
  for (const some of chunks(bugs, 50)) {
    for (const bug of some) reader.learn(bug);
    await task.report({ stage: 'Reading the reports', fraction: 0 });
  }
  return { wholeFrom, bugs, positions: positionsOf(bugs), index: new TextIndex(bugs, reader) };
}

const corpora = new WeakMap<History, Promise<Corpus>>();

export function corpusOf(history: History): Promise<Corpus> {
  return getOrCreate(corpora, history, () => build(history));
}

export function stateOfCorpus({ wholeFrom, bugs, index }: Corpus): CorpusState {
  const { templateLines } = index.reader;
  const fingerprints = Int32Array.from(bugs, fingerprintOf);
  return {
    wholeFrom,
    ids: bugs.map(({ id }) => id),
    fingerprints,
    templateLines,
    termKeys: index.reader.keys(),
    index: index.state,
  };
}

/** The stored corpus with the bugs filed since. Null if a report has changed or gone, or too much is new. */
export function extendedCorpus(history: History, stored: CorpusState): Corpus | null {
  const { wholeFrom, ids, fingerprints } = stored;
  const unindexed = new Map(history.bugs.map((bug) => [bug.id, bug]));
  const bugs: PastBug[] = [];
  for (const id of ids) {
    const bug = unindexed.get(id);
    if (!bug || fingerprintOf(bug) !== fingerprints[bugs.length]) return null;
    unindexed.delete(id);
    bugs.push(bug);
  }
  const missing = [...unindexed.values()].filter((bug) => isWithin(bug, wholeFrom));
  // An index only grows at its end, so an old bug that has just closed waits for the next build.
  const added = missing.filter(({ filedAt }) => filedAt >= wholeFrom);
  if (missing.length > MOST_GROWTH * ids.length || added[0]?.filedAt < bugs[bugs.length - 1].filedAt) return null;
  bugs.push(...added);
  const index = new TextIndex(bugs, new TermReader(stored.templateLines, stored.termKeys), stored.index);
  return { wholeFrom, bugs, positions: positionsOf(bugs), index };
}
