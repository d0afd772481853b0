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
const WORD = new RegExp(`([${UNSPACED}]{1,1000})|[[\\p{L}\\p{M}]--[${UNSPACED}]]+`, 'gv');
const ASCII_WORD = /[A-Za-z]+/g;
const BEYOND_ASCII = /[\u0080-\uffff]/;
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
function characterPairs(run: string, offset: number): Token[] {
  const characters = [...run];
  let start = offset;
  return characters.slice(0, Math.max(1, characters.length - 1)).map((character, i) => {
    const term = character + (characters[i + 1] ?? '');
    start += character.length;
    return { term, start: start - character.length, end: start - character.length + term.length };
  });
}

/** The first `limit` lower-case stems, with their ranges in `text`. Stop words, digits and punctuation are dropped. */
export function tokenise(text: string, limit = Number.POSITIVE_INFINITY): Token[] {
  const tokens: Token[] = [];
  // The narrower pattern gives the same words where it applies, several times faster.
  const pattern = BEYOND_ASCII.test(text) ? WORD : ASCII_WORD;
  pattern.lastIndex = 0;
  for (let match = pattern.exec(text); match && tokens.length < limit; match = pattern.exec(text)) {
    const term = match[1] ? '' : termOf(match[0]);
    if (term) tokens.push({ term, start: match.index, end: pattern.lastIndex });
    else if (match[1]) tokens.push(...characterPairs(match[1], match.index));
  }
  return tokens.length > limit ? tokens.slice(0, limit) : tokens;
}
