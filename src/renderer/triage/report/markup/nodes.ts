/** A piece of the source that is shown. `start` is its offset there, so that heat falls on the right words. */
export interface TextNode {
  kind: 'text';
  text: string;
  start: number;
}

export type Tag =
  | ('p' | 'heading' | 'pre' | 'blockquote' | 'hr')
  | ('ul' | 'ol' | 'li' | 'table' | 'tr' | 'th' | 'td')
  | ('code' | 'strong' | 'em' | 'del');

export type MarkupNode =
  | TextNode
  | { kind: Tag; children: MarkupNode[] /** Of a numbered list. */; firstNumber?: number }
  | { kind: 'link' | 'image'; href: string; children: MarkupNode[] }
  | { kind: 'bug'; id: string; children: MarkupNode[] };

export interface Range {
  start: number;
  end: number;
}

export interface Line extends Range {
  text: string;
}

export function textOf(source: string, { start, end }: Range): TextNode {
  return { kind: 'text', text: source.slice(start, end), start };
}

export function linesOf(source: string, { start, end }: Range): Line[] {
  let at = start;
  return source
    .slice(start, end)
    .split('\n')
    .map((whole) => {
      const text = whole.trimEnd();
      const line = { text, start: at, end: at + text.length };
      at += whole.length + 1;
      return line;
    });
}

export function leavesOf(node: MarkupNode): TextNode[] {
  return node.kind === 'text' ? [node] : node.children.flatMap(leavesOf);
}

/** The text, apart from the pattern's matches, which become what `convert` makes of them. */
export function splitAround(
  { text, start }: TextNode,
  pattern: RegExp,
  convert: (match: RegExpExecArray, start: number) => MarkupNode[] | null,
): MarkupNode[] {
  const nodes: MarkupNode[] = [];
  let at = 0;
  const textUpTo = (end: number): void => {
    if (end > at) nodes.push({ kind: 'text', text: text.slice(at, end), start: start + at });
  };
  for (const match of text.matchAll(pattern)) {
    const converted = convert(match, start + match.index);
    if (!converted) continue;
    textUpTo(match.index);
    nodes.push(...converted);
    at = match.index + match[0].length;
  }
  textUpTo(text.length);
  return nodes;
}
