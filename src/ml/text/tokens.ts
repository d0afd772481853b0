import { stemmer } from 'stemmer';
import { eng } from 'stopword';

/** Stored with each model. Raise it when any text would give other tokens than before. */
export const TOKENISER_VERSION = 1;

export interface Token {
  term: string;
  start: number;
  end: number;
}

/** Scripts written without spaces. */
const UNSPACED = '\\p{sc=Han}\\p{sc=Hiragana}\\p{sc=Katakana}\\p{sc=Thai}';
const WORD = new RegExp(`([${UNSPACED}]+)|[[\\p{L}\\p{M}]--[${UNSPACED}]]+`, 'gv');
const LONGEST_WORD = 60;
const MOST_CACHED_STEMS = 300_000;

const stopWords = new Set(eng);
const stems = new Map<string, string>();

/** The stem of a word, or an empty string for a word that carries no meaning. */
export function termOf(word: string): string {
  if (word.length < 2 || word.length > LONGEST_WORD) return '';
  let stem = stems.get(word);
  if (stem === undefined) {
    const lower = word.toLowerCase();
    stem = stopWords.has(lower) ? '' : stemmer(lower);
    if (stems.size >= MOST_CACHED_STEMS) stems.clear();
    stems.set(word, stem);
  }
  return stem;
}

/** Overlapping pairs of characters stand in for words where there are no spaces to split on. */
function* characterPairs(run: string, offset: number): Generator<Token> {
  const characters = [...run];
  let start = offset;
  for (let i = 0; i < Math.max(1, characters.length - 1); i++) {
    const term = characters[i] + (characters[i + 1] ?? '');
    yield { term, start, end: start + term.length };
    start += characters[i].length;
  }
}

/** Lower-case stems with their ranges in `text`; stop words, digits and punctuation are dropped. */
export function* tokenise(text: string): Generator<Token> {
  for (const match of text.matchAll(WORD)) {
    if (match[1]) {
      yield* characterPairs(match[1], match.index);
      continue;
    }
    const term = termOf(match[0]);
    if (term) yield { term, start: match.index, end: match.index + match[0].length };
  }
}
