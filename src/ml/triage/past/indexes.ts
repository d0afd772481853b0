// All that is slow to work out from a history and never changes with the time asked about.
import { getOrCreate } from '../../../shared/collections';
import type { History, PastBug } from '../../../shared/history';
import { type HashesState, Names, NONE } from '../../numbering';
import { corpusOf, isWithin, MOST_GROWTH, pausing } from '../../text/corpus';
import { SHINGLES } from '../../text/shingles';
import { TermReader } from '../../text/term-reader';
import { type IndexState, type Reader, TextIndex } from '../../text/text-index';
import { type CommitIndex, indexCommits } from './commit-index';
import { type Facts, factsWith, fingerprintOf } from './facts';

export interface Indexes extends Pick<History, 'now' | 'isRewound' | 'nonPeople'> {
  /** As in a `Corpus`. */
  wholeFrom: number;
  /** How many more bugs they may gain before they are built again. */
  room: number;
  facts: Facts;
  /** From an id to its place among the bugs. */
  positions: Names;
  words: TextIndex;
  /** In the order of `SHINGLES`. */
  shingles: TextIndex<Reader>[];
  commits: CommitIndex;
}

/** As plain data. Of the reports' text it holds only hashes, and the lines that many reporters share. */
export type IndexesState = Omit<Indexes, 'positions' | 'words' | 'shingles'> & {
  words: { templateLines: Set<string>; terms: HashesState; index: IndexState };
  shingles: IndexState[];
};

async function build(history: History): Promise<Indexes> {
  const { wholeFrom, bugs, index } = await corpusOf(history);
  const pause = pausing();
  const shingles: Indexes['shingles'] = [];
  for (const reader of Object.values(SHINGLES)) {
    shingles.push(new TextIndex(bugs, reader));
    await pause();
  }
  const { now, isRewound, nonPeople } = history;
  const positions = new Names();
  return {
    now,
    isRewound,
    nonPeople,
    wholeFrom,
    room: MOST_GROWTH * bugs.length,
    facts: await factsWith(undefined, positions, bugs, pause),
    positions,
    words: index,
    shingles,
    commits: indexCommits(history.commits),
  };
}

const built = new WeakMap<History, Promise<Indexes>>();

export function indexesOf(history: History): Promise<Indexes> {
  return getOrCreate(built, history, () => build(history));
}

export function stateOf({ words: { reader, state }, shingles, positions: _, ...rest }: Indexes): IndexesState {
  return {
    ...rest,
    words: { templateLines: reader.templateLines, terms: reader.ids.state, index: state },
    shingles: shingles.map((index) => index.state),
  };
}

/**
 * `changes` holds the bugs that are new or have changed since, if any have. Null if a report's text has changed, an
 * older bug has appeared, or too much is new.
 */
export async function updatedIndexes(stored: IndexesState, changes?: History): Promise<Indexes | null> {
  const { wholeFrom, facts, words } = stored;
  const ids = new Names(facts.ids);
  const known = changes?.bugs.filter(({ id }) => ids.find(id) !== NONE) ?? [];
  const missing = changes?.bugs.filter((bug) => ids.find(bug.id) === NONE && isWithin(bug, wholeFrom)) ?? [];
  const isRewritten = (bug: PastBug): boolean =>
    fingerprintOf(bug) !== facts.fingerprints[ids.find(bug.id)] || bug.filedAt !== facts.filedAt[ids.find(bug.id)];
  // An index only grows at its end, so an old bug that has just closed waits for the next build.
  const added = missing.filter(({ filedAt }) => filedAt >= wholeFrom);
  if (
    missing.length > stored.room ||
    added[0]?.filedAt < facts.filedAt[facts.ids.length - 1] ||
    known.some(isRewritten)
  )
    return null;
  const { now, nonPeople } = changes ?? stored;
  return {
    ...stored,
    now,
    nonPeople,
    room: stored.room - missing.length,
    facts: changes ? await factsWith(facts, ids, [...known, ...added], pausing()) : facts,
    positions: ids,
    words: new TextIndex(added, new TermReader(words.templateLines, words.terms), words.index),
    shingles: Object.values(SHINGLES).map((reader, n) => new TextIndex(added, reader, stored.shingles[n])),
  };
}
