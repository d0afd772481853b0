import type { History, PastBug } from '../../shared/history';
import { findTemplateLines } from './layout';
import { TextIndex } from './text-index';

/** Roughly how many words are indexed. Older bugs say little of today's team, and would cost seconds. */
const WORD_BUDGET = 1_500_000;
const REPORTS_SEARCHED_FOR_TEMPLATES = 3000;

/** The part of a history that is recent enough to consult, and its text index. */
export interface Corpus {
  /** Every bug filed from this time on is here; of older ones, only those closed since. */
  wholeFrom: number;
  bugs: PastBug[];
  positions: Map<string, number>;
  index: TextIndex;
}

const corpora = new WeakMap<History, Corpus>();

function horizonOf({ bugs }: History): number {
  let words = 0;
  const oldest = bugs.findLast(({ description }) => {
    words += 35 + Math.min(150, description.length / 10);
    return words > WORD_BUDGET;
  });
  return oldest?.filedAt ?? Number.NEGATIVE_INFINITY;
}

export function corpusOf(history: History): Corpus {
  let corpus = corpora.get(history);
  if (!corpus) {
    const wholeFrom = horizonOf(history);
    const bugs = history.bugs.filter(({ filedAt, closedAt }) => (closedAt ?? filedAt) >= wholeFrom);
    const templateLines = new Set(findTemplateLines(bugs.slice(-REPORTS_SEARCHED_FOR_TEMPLATES)));
    corpus = {
      wholeFrom,
      bugs,
      positions: new Map(bugs.map(({ id }, n) => [id, n])),
      index: new TextIndex(bugs, templateLines),
    };
    corpora.set(history, corpus);
  }
  return corpus;
}
