import { escapeAroundLinks, JOINER } from '../plain-text';
import { BadExport, LIMITS, TOO_DEEP } from '../reader';

const INLINE_NODES = ['text', 'mention', 'emoji', 'inlineCard', 'status', 'date'];

/** Version 2 of the REST interface gives text, and version 3 a tree of nodes. */
export function textIn(body: unknown, depth = 0): string {
  if (depth > LIMITS.nesting) throw new BadExport(TOO_DEEP);
  if (typeof body === 'string' || !body) return String(body ?? '');
  const { type, text: own, attrs, content } = Object(body);
  const inner = Array.isArray(content)
    ? content.map((node) => textIn(node, depth + 1)).join('')
    : String(own ?? attrs?.text ?? attrs?.url ?? '');
  if (depth === 0) return inner.trimEnd();
  return INLINE_NODES.includes(type) || inner.endsWith('\n') ? inner : `${inner}\n`;
}

/** Text in version 3's form, where nothing is markup. `mention` is the account to call in a last paragraph. */
export function asDocument(text: string, mention?: { id: string; name: string }): object {
  const paragraph = (content: object[]): object => ({ type: 'paragraph', content });
  const paragraphs = text
    .split(/(?:\r?\n){2,}/)
    .map((block) =>
      block
        .split(/\r?\n/)
        .flatMap((line, n) => [
          ...(n > 0 ? [{ type: 'hardBreak' }] : []),
          ...(line ? [{ type: 'text', text: line }] : []),
        ]),
    );
  const call = mention && [
    { type: 'text', text: 'cc ' },
    { type: 'mention', attrs: { id: mention.id, text: `@${mention.name}` } },
  ];
  return { type: 'doc', version: 1, content: [...paragraphs, ...(call ? [call] : [])].map(paragraph) };
}

/** Text in version 2's wiki markup, with whatever could start markup or a mention escaped. */
export function asWikiText(text: string, mention?: { id: string }): string {
  const escapePart = (part: string): string =>
    part.replaceAll('\\', `\\${JOINER}`).replace(/[{[|]|!(?=\S)|\?(?=\?)|(?<![\p{L}\p{N}])[-+*_^~#]/gu, '\\$&');
  const escaped = escapeAroundLinks(text, escapePart).replace(/^(?=[ \t]*(h\d|bq)\.)/gm, JOINER);
  return mention ? `${escaped}\n\ncc [~${mention.id}]` : escaped;
}
