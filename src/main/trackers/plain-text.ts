/** Invisible, and enough to keep a tracker from seeing a mention, a command or markup. */
export const JOINER = '\u2060';

const LINK = /(https?:\/\/[\w\-./:%?=&#+~@,;]*[\w/])/;

/** Escapes all of a text but its links, which an escape would break. */
export function escapeAroundLinks(text: string, escapePart: (part: string) => string): string {
  return text
    .split(LINK)
    .map((part, n) => (n % 2 === 1 ? part : escapePart(part)))
    .join('');
}
