import { type Line, linesOf, type MarkupNode, type Range, splitAround, type Tag, textOf } from './nodes';
import { parsePlain } from './plain';

const MACRO = /\{(code|noformat|quote|panel)(?::[^}\n]*)?\}([\s\S]*?)(?:\{\1\}|$)/dg;
const HEADING = /^\s*h[1-6]\. +/;
const QUOTE = /^\s*bq\. +/;
const LIST_ITEM = /^\s*([*#]{1,6}|-) +/;
const TABLE_ROW = /^\s*\|.*\|$/;
const CELL = /(\|\|?)((?:\[[^\]]*\]|[^|])+)/dg;

const INLINE = new RegExp(
  [
    /\{\{(?<code>.+?)\}\}(?!\})/,
    /\[(?:(?<label>[^[\]|\n]+)\|)?(?<href>https?:[^\]\s|]+)[^\]\n]*\]/,
    /\[[~^](?<name>[^\]\n]+)\]/,
    /!(?<image>[^\s!|][^!|\n]*\.(?:png|jpe?g|gif))(?:\|[^!\n]*)?!/,
    /\{color(?::[^}\n]*)?\}/,
    /(?<![^\s(])(?<sign>[*_])(?<styled>[^\s*_](?:[^\n]*?\S)??)\k<sign>(?![^\s).,:;!?])/,
  ]
    .map(({ source }) => source)
    .join('|'),
  'dgi',
);

function groupRange(match: RegExpExecArray, start: number, group: number | string): Range {
  const [from, to] = (typeof group === 'number' ? match.indices?.[group] : match.indices?.groups?.[group]) ?? [0, 0];
  return { start: start + from - match.index, end: start + to - match.index };
}

/** Jira's wiki markup. */
export function parseJira(source: string): MarkupNode[] {
  const inline = (range: Range): MarkupNode[] =>
    splitAround(textOf(source, range), INLINE, (match, start) => {
      const { code, label, href, name, image, sign } = match.groups ?? {};
      const shown = (group: string): MarkupNode[] => [textOf(source, groupRange(match, start, group))];
      if (code) return [{ kind: 'code', children: shown('code') }];
      if (href) return [{ kind: 'link', href, children: shown(label ? 'label' : 'href') }];
      if (name) return [{ kind: 'strong', children: shown('name') }];
      if (image) return [{ kind: 'image', href: image, children: shown('image') }];
      if (sign) return [{ kind: sign === '*' ? 'strong' : 'em', children: inline(groupRange(match, start, 'styled')) }];
      return [];
    });

  const after = (prefix: RegExp, line: Line): MarkupNode[] =>
    inline({ start: line.start + (prefix.exec(line.text)?.[0].length ?? 0), end: line.end });

  const row = (line: Line): MarkupNode => ({
    kind: 'tr',
    children: [...line.text.matchAll(CELL)].map((match) => ({
      kind: match[1] === '||' ? 'th' : 'td',
      children: inline(groupRange(match, line.start + match.index, 2)),
    })),
  });

  /** The children of the last block if it is of that kind, or else of a new one. */
  function continued(blocks: MarkupNode[], kind: Tag): MarkupNode[] {
    const last = blocks.at(-1);
    if (last?.kind === kind) return last.children;
    const children: MarkupNode[] = [];
    blocks.push({ kind, children });
    return children;
  }

  function addItem(blocks: MarkupNode[], [bullet, ...deeper]: string[], line: Line): void {
    const items = continued(blocks, bullet === '#' ? 'ol' : 'ul');
    if (deeper.length > 0) addItem(continued(items, 'li'), deeper, line);
    else items.push({ kind: 'li', children: after(LIST_ITEM, line) });
  }

  function betweenMacros(range: Range): MarkupNode[] {
    const blocks: MarkupNode[] = [];
    let proseFrom = range.start;
    for (const line of linesOf(source, range)) {
      if (![HEADING, QUOTE, LIST_ITEM, TABLE_ROW].some((pattern) => pattern.test(line.text))) continue;
      blocks.push(...parsePlain(source, { start: proseFrom, end: line.start }, inline));
      proseFrom = line.end;
      const bullets = LIST_ITEM.exec(line.text)?.[1];
      if (bullets) addItem(blocks, [...bullets], line);
      else if (HEADING.test(line.text)) blocks.push({ kind: 'heading', children: after(HEADING, line) });
      else if (QUOTE.test(line.text)) blocks.push({ kind: 'blockquote', children: after(QUOTE, line) });
      else continued(blocks, 'table').push(row(line));
    }
    return [...blocks, ...parsePlain(source, { start: proseFrom, end: range.end }, inline)];
  }

  function blocksIn(range: Range, isQuoted: boolean): MarkupNode[] {
    return splitAround(textOf(source, range), MACRO, (match, start) => {
      const body = groupRange(match, start, 2);
      if (/quote|panel/.test(match[1]))
        return isQuoted ? null : [{ kind: 'blockquote', children: blocksIn(body, true) }];
      const lines = linesOf(source, body).filter(({ text }) => text);
      const last = lines.at(-1);
      return last ? [{ kind: 'pre', children: [textOf(source, { start: lines[0].start, end: last.end })] }] : [];
    }).flatMap((node) =>
      node.kind === 'text' ? betweenMacros({ start: node.start, end: node.start + node.text.length }) : node,
    );
  }

  return blocksIn({ start: 0, end: source.length }, false);
}
