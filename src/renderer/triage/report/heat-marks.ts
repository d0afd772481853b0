import type { Heat, TextField, WeightedSpan } from '../../../shared/ranking';

export type Texts = Record<TextField, string>;

export interface Heatmap {
  explanation: Heat;
  /** The weight that gets the full colour. */
  scale: number;
  /** Marks only the words that matter, and not every token. */
  brief?: keyof typeof BRIEF;
}

export interface Mark extends WeightedSpan {
  /** From 0 to 1. */
  strength: number;
  /** Underlined, for eyes that colour does not reach. Only a full heatmap has two colours to tell apart. */
  isStrong: boolean;
}

/** A brief heatmap marks at most this many words, each with at least this share of the strongest one's weight. */
const BRIEF = { few: { words: 8, share: 0.25 }, shared: { words: 40, share: 0.04 } };
const BRIEF_STRENGTH = 0.6;
const STRONG_FROM = 0.35;
/** Scripts without case have no spaces to tell a word by, so their tokens stand alone. */
const IN_WORD = /[\p{Lu}\p{Ll}\p{N}_]/u;
const LONGEST_WORD = 60;

const inOrder = (a: WeightedSpan, b: WeightedSpan): number => a.field.localeCompare(b.field) || a.start - b.start;

/** Tokens may be parts of a word, as in `getUserName`. The word gets their sum. */
function wholeWords(tokens: WeightedSpan[], texts: Texts): WeightedSpan[] {
  const words: WeightedSpan[] = [];
  for (const token of tokens.toSorted(inOrder)) {
    const text = texts[token.field];
    const joins = (at: number): boolean => IN_WORD.test(text.charAt(at - 1)) && IN_WORD.test(text.charAt(at));
    const word = { ...token };
    while (joins(word.start) && token.start - word.start < LONGEST_WORD) word.start--;
    while (joins(word.end) && word.end - token.end < LONGEST_WORD) word.end++;
    const last = words.at(-1);
    if (last?.field === word.field && last.start === word.start) last.weight += word.weight;
    else words.push(word);
  }
  return words;
}

/** What to mark in a report, in the order of its text and without overlaps. */
export function marksOf({ explanation, scale, brief }: Heatmap, texts: Texts): Mark[] {
  let spans = explanation.tokens;
  let full = scale;
  if (brief) {
    const { words, share } = BRIEF[brief];
    const strongest = wholeWords(spans, texts).sort((a, b) => b.weight - a.weight);
    full = strongest.at(0)?.weight ?? 0;
    spans = strongest.slice(0, words).filter(({ weight }) => weight > 0 && weight >= share * full);
  }
  const marks: Mark[] = [];
  for (const span of spans.toSorted(inOrder)) {
    // Character pairs overlap; each keeps what the one before has not taken.
    const last = marks.at(-1);
    const start = last?.field === span.field ? Math.max(last.end, span.start) : span.start;
    const strength =
      full > 0 ? (Math.abs(span.weight) / full) ** (brief ? 0.5 : 0.8) * (brief ? BRIEF_STRENGTH : 1) : 0;
    if (start < span.end) marks.push({ ...span, start, strength, isStrong: !brief && strength >= STRONG_FROM });
  }
  return marks;
}

/** One zero-centred scale for all the candidates, so that their colours compare. */
export function heatScale(explanations: Heat[]): number {
  return Math.max(0, ...explanations.flatMap(({ tokens }) => tokens.map(({ weight }) => Math.abs(weight))));
}
