import type { Report } from '../../shared/history';
import type { Span } from '../../shared/ranking';
import { linesOf } from './layout';
import { termOf, tokenise } from './tokens';

/** One occurrence of a term. Several terms can stand on one span, and a pair stands on two. */
export type TermVisitor = (term: string, weight: number, span: Span, partner?: Span) => void;

const SUMMARY_WEIGHT = 3;
const MOST_DESCRIPTION_WORDS = 160;
const MOST_FRAMES = 8;
const MOST_WORDS_PER_FRAME = 8;
const HUMPS = /[A-Z]+(?![a-z])|[A-Z]?[a-z]+/g;
const HAS_HUMP = /.[A-Z][a-z]|[a-z][A-Z]/;
const TITLE_TAG = /^\s*(?:\[([^\]]{1,40})\]|([^:\s][^:]{0,30}):\s)/;

/** The prefix by which a team files a title: `[search]`, or `net/http:`. */
export function titleTag(summary: string): { tag: string; end: number } | null {
  const match = TITLE_TAG.exec(summary);
  return match && { tag: (match[1] ?? match[2]).trim().toLowerCase(), end: match[0].trimEnd().length };
}

function visitWord(word: string, term: string, weight: number, span: Span, visit: TermVisitor): void {
  visit(term, weight, span);
  if (!HAS_HUMP.test(word)) return;
  for (const piece of word.match(HUMPS) ?? []) {
    const pieceTerm = termOf(piece);
    if (pieceTerm) visit(pieceTerm, weight / 2, span);
  }
}

/**
 * Walks the words that say what a report is about. Template lines are passed over, and a stack
 * frame is one span. Returns the offset in the description at which reading stopped, if it did.
 */
export function visitTerms(
  { summary, description }: Report,
  templateLines: Set<string>,
  visit: TermVisitor,
): number | null {
  let previous: { term: string; span: Span } | undefined;
  for (const { term, start, end } of tokenise(summary, MOST_DESCRIPTION_WORDS)) {
    const span: Span = { field: 'summary', start, end };
    visitWord(summary.slice(start, end), term, SUMMARY_WEIGHT, span, visit);
    if (previous) visit(`${previous.term} ${term}`, 1, span, previous.span);
    previous = { term, span };
  }

  let words = 0;
  let frames = 0;
  for (const line of linesOf(description, templateLines)) {
    if (line.kind === 'template' || (line.kind === 'frame' && ++frames > MOST_FRAMES)) continue;
    const text = description.slice(line.start, line.end);
    const frame: Span | null =
      line.kind === 'frame' ? { field: 'description', start: line.start, end: line.end } : null;
    for (const { term, start, end } of tokenise(text, frame ? MOST_WORDS_PER_FRAME : MOST_DESCRIPTION_WORDS + 1)) {
      if (++words > MOST_DESCRIPTION_WORDS) return frame ? line.end : line.start + start;
      const span = frame ?? { field: 'description', start: line.start + start, end: line.start + end };
      visitWord(text.slice(start, end), term, 1, span, visit);
    }
  }
  return null;
}
