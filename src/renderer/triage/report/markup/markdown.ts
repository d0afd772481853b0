import type { Nodes, Table } from 'mdast';
import { fromMarkdown } from 'mdast-util-from-markdown';
import { gfmStrikethroughFromMarkdown } from 'mdast-util-gfm-strikethrough';
import { gfmTableFromMarkdown } from 'mdast-util-gfm-table';
import { gfmStrikethrough } from 'micromark-extension-gfm-strikethrough';
import { gfmTable } from 'micromark-extension-gfm-table';
import { type MarkupNode, type Range, splitAround, type Tag, type TextNode, textOf } from './nodes';
import { parsePlain } from './plain';

const OPTIONS = {
  // A lone tilde is more often a home folder.
  extensions: [gfmTable(), gfmStrikethrough({ singleTilde: false })],
  mdastExtensions: [gfmTableFromMarkdown(), gfmStrikethroughFromMarkdown()],
};

const TAGS: Partial<Record<Nodes['type'], Tag>> = {
  blockquote: 'blockquote',
  delete: 'del',
  emphasis: 'em',
  heading: 'heading',
  listItem: 'li',
  paragraph: 'p',
  strong: 'strong',
  thematicBreak: 'hr',
};

/** The tags that trackers' own templates and editors write. Any other HTML is shown as the text that it is. */
const EDITOR_HTML = /<!--[\s\S]*?-->|<\/?(?:details|summary)>|<img\b[^<>]*\bsrc="(https?:[^"]+)"[^<>]*>/g;
const DEEPEST = 16;

const rangeOf = ({ position }: Nodes): Range => ({
  start: position?.start.offset ?? 0,
  end: position?.end.offset ?? 0,
});

/** The parser drops escapes, indents and quote signs from a value, so each word is looked for in the source. */
function located(value: string, source: string, range: Range): TextNode[] {
  const written = source.slice(range.start, range.end);
  const whole = written.indexOf(value);
  if (whole >= 0) return [{ kind: 'text', text: value, start: range.start + whole }];
  const pieces: TextNode[] = [];
  let at = 0;
  for (const [text] of value.matchAll(/[\p{L}\p{N}]+|[^\p{L}\p{N}]+/gu)) {
    const found = /[\p{L}\p{N}]/u.test(text) || written.startsWith(text, at) ? written.indexOf(text, at) : -1;
    const start = range.start + (found < 0 ? at : found);
    const last = pieces.at(-1);
    if (last && last.start + last.text.length === start) last.text += text;
    else pieces.push({ kind: 'text', text, start });
    if (found >= 0) at = found + text.length;
  }
  return pieces;
}

export function parseMarkdown(source: string): MarkupNode[] {
  function table({ children: rows }: Table, depth: number): MarkupNode {
    const children = rows.map(({ children: cells }, n): MarkupNode => {
      const kind = n === 0 ? 'th' : 'td';
      return { kind: 'tr', children: cells.map((cell) => ({ kind, children: inside(cell, depth) })) };
    });
    return { kind: 'table', children };
  }

  function inside(node: Nodes, depth: number): MarkupNode[] {
    const holdsBlocks = ['root', 'blockquote', 'listItem'].includes(node.type);
    return ('children' in node ? node.children : []).flatMap((child): MarkupNode[] => {
      const converted = convert(child, depth + 1);
      const isLoose = holdsBlocks && converted.some(({ kind }) => kind === 'text' || kind === 'image');
      return isLoose ? [{ kind: 'p', children: converted }] : converted;
    });
  }

  function convert(node: Nodes, depth: number): MarkupNode[] {
    const range = rangeOf(node);
    const tag = TAGS[node.type];
    if (depth > DEEPEST) return [textOf(source, range)];
    if (depth === 1 && (node.type === 'paragraph' || node.type === 'blockquote')) {
      // People paste traces without fences, and their signs are not markup.
      const asPlain = parsePlain(source, range);
      if (asPlain.some(({ kind }) => kind === 'pre')) return asPlain;
    }
    if (tag) return [{ kind: tag, children: inside(node, depth) }];
    switch (node.type) {
      case 'text':
        return located(node.value, source, range);
      case 'inlineCode':
        return [{ kind: 'code', children: located(node.value, source, range) }];
      case 'code': {
        const fence = /^(```|~~~).*/.exec(source.slice(range.start, range.end))?.[0] ?? '';
        return [
          { kind: 'pre', children: located(node.value, source, { ...range, start: range.start + fence.length }) },
        ];
      }
      case 'break':
        return [{ kind: 'text', text: '\n', start: range.end - 1 }];
      case 'list':
        return [
          { kind: node.ordered ? 'ol' : 'ul', firstNumber: node.start ?? undefined, children: inside(node, depth) },
        ];
      case 'table':
        return [table(node, depth)];
      case 'link':
        return [{ kind: 'link', href: node.url, children: inside(node, depth) }];
      case 'image':
        return [{ kind: 'image', href: node.url, children: located(node.alt ?? '', source, range) }];
      case 'html':
        return splitAround(textOf(source, range), EDITOR_HTML, ([, href]) =>
          href ? [{ kind: 'image', href, children: [] }] : [],
        ).filter((piece) => piece.kind !== 'text' || piece.text.trim());
      default:
        return [textOf(source, range)];
    }
  }

  return inside(fromMarkdown(source, OPTIONS), 0);
}
