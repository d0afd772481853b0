// Other ways to read a report than by its words, for telling near copies. Terms are hashed, so nothing is stored.

import { hashOf } from '../../shared/hash';
import type { Report } from '../../shared/history';
import type { TermCounts } from './term-reader';
import type { Reader } from './text-index';

const BUCKETS = 1 << 19;
/** A report has far more shingles than words, and the common ones say little. */
const MOST_POSTINGS = 200;
const GRAM = 4;
const LONGEST_SUMMARY = 200;
const LONGEST_DESCRIPTION = 1500;
const MOST_FRAMES = 12;
const FRAME =
  /^[ \t]*(?:at (?:\(wrapper [^)\n]{0,40}\) )?|#\d+ +(?:0x\w+ in )?|\d+ +\S+ +0x\w+ |File "[^"\n]{0,200}", line \d+, in )([\w$.:<>/`+]{3,200})|^([\w./]{3,200}\.[\w().*]{1,100})\(0x/gm;

/** A shingle counts once, however often it comes. */
const ONES = Array<number>(LONGEST_SUMMARY + LONGEST_DESCRIPTION).fill(1);
const seenIn = new Int32Array(BUCKETS);
let readings = 0;

function readerOf(visit: (report: Report, add: (hash: number) => void) => void): Reader {
  function read(report: Report): TermCounts {
    const terms: number[] = [];
    readings++;
    visit(report, (hash) => {
      const term = (hash ^ (hash >>> 15)) & (BUCKETS - 1);
      if (seenIn[term] !== readings) terms.push(term);
      seenIn[term] = readings;
    });
    return { terms, counts: ONES };
  }
  return { termCount: BUCKETS, learn: read, read, skipsVectors: true, mostPostings: MOST_POSTINGS };
}

const isWordy = (code: number): boolean => (code >= 97 && code <= 122) || (code >= 48 && code <= 57) || code > 127;

export const SHINGLES = {
  /** Character 4-grams, which match through misspellings, numbers and joined words. */
  summary: readerOf(({ summary }, add) => {
    const text = ` ${summary
      .slice(0, LONGEST_SUMMARY)
      .toLowerCase()
      .replace(/[^\p{L}\p{N}]+/gu, ' ')} `;
    for (let start = 0; start + GRAM <= text.length; start++) add(hashOf(text, start, start + GRAM));
  }),
  /** Pairs of words, which match pasted messages. */
  phrases: readerOf(({ summary, description }, add) => {
    const text = `${summary.slice(0, LONGEST_SUMMARY)} ${description.slice(0, LONGEST_DESCRIPTION)} `.toLowerCase();
    for (let start = 0, end = 0, previous = 0; end < text.length; end++) {
      if (isWordy(text.charCodeAt(end))) continue;
      if (end > start) {
        const word = hashOf(text, start, end);
        add(Math.imul(previous, 31) + word);
        previous = word;
      }
      start = end + 1;
    }
  }),
  /** The functions at the top of a stack trace, without their addresses or line numbers. */
  frames: readerOf(({ description }, add) => {
    let frames = 0;
    for (const match of description.slice(0, 8000).matchAll(FRAME)) {
      add(hashOf(match[1] ?? match[2]));
      if (++frames === MOST_FRAMES) break;
    }
  }),
};
