import { createHash } from 'node:crypto';
import type { Comment } from '../../shared/records';
import { DAY, MINUTE } from '../../shared/time';
import { couldBeSameTime } from './time-order';
import { isShortFor } from './timeline';

/** Where exports cut text: a bug list's short summary, a database's text column, and spreadsheets' cells. */
const CUTS = {
  summary: { lengths: [60, 255], shortestWithEllipsis: 1 },
  body: { lengths: [32_767, 50_000], shortestWithEllipsis: 200 },
};
const ELLIPSIS = /\s*(\.{3}|…)$/;

/** Time zones differ by multiples of this. */
const ZONE_STEP = 15 * MINUTE;

const squeezed = (text: string): string => text.replace(/\s+/g, ' ').trim();
const digestOf = (text: string): string => createHash('sha256').update(squeezed(text)).digest('base64').slice(0, 12);

function isCutFrom(short: string, whole: string, kind: keyof typeof CUTS): boolean {
  const { lengths, shortestWithEllipsis } = CUTS[kind];
  const looksCut = lengths.includes(short.length) || (short.length >= shortestWithEllipsis && ELLIPSIS.test(short));
  return looksCut && whole.length > short.length && squeezed(whole).startsWith(squeezed(short.replace(ELLIPSIS, '')));
}

/** Chooses between the stored and the incoming version of each text in one bug. */
export class TextChooser {
  /** Digests of the texts that were replaced. The texts themselves may hold a secret, and are kept nowhere. */
  readonly replaced: string[] = [];

  /** `unwanted` are digests of texts that may not come back. */
  constructor(
    private readonly prefersIncoming: boolean,
    private readonly unwanted: string[],
  ) {}

  choose(stored: string | null, incoming: string | null, kind: keyof typeof CUTS = 'body'): string | null {
    if (stored === null || incoming === null || stored === incoming) return stored ?? incoming;
    if (squeezed(stored) === squeezed(incoming) || isCutFrom(incoming, stored, kind)) return stored;
    if (isCutFrom(stored, incoming, kind)) return incoming;
    if (!this.prefersIncoming || this.unwanted.includes(digestOf(incoming))) return stored;
    this.replaced.push(digestOf(stored));
    return incoming;
  }
}

const minuteOf = ({ at }: Comment): number => Math.floor((at ?? 0) / MINUTE);
const openingOf = ({ text }: Comment): string => squeezed(text.slice(0, 200)).slice(0, 24);

function couldShareAuthor({ author: a }: Comment, { author: b }: Comment): boolean {
  return a === null || b === null || a === b || isShortFor(a, b) || isShortFor(b, a);
}

function isInAnotherZone(a: Comment, b: Comment): boolean {
  const gap = Math.abs(minuteOf(a) - minuteOf(b)) * MINUTE;
  return a.at === null || b.at === null || (gap < DAY && gap % ZONE_STEP === 0);
}

/** Exports give comments no id. These are the signs of one comment, the surest first: unchanged, shifted, edited. */
export const SAME_COMMENT: ((a: Comment, b: Comment) => boolean)[] = [
  (a, b) => minuteOf(a) === minuteOf(b) && openingOf(a) === openingOf(b),
  (a, b) => isInAnotherZone(a, b) && couldShareAuthor(a, b) && squeezed(a.text) === squeezed(b.text),
  (a, b) => a.at !== null && minuteOf(a) === minuteOf(b) && couldBeSameTime(a.at, b.at) && couldShareAuthor(a, b),
];
