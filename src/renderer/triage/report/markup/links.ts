import { type MarkupNode, splitAround } from './nodes';

/** The bug whose text this is. It shows how its tracker writes ids and addresses. */
export interface Home {
  id: string;
  url: string | null;
}

const MENTION = new RegExp(
  [
    /(?<href>\bhttps?:\/\/[^\s<>"]*[^\s<>".,;:!?')\]])/,
    /\b(?:[Bb]ug|[Ii]ssue) #?(?<worded>\d+)\b/,
    /(?<![\w/&]|[Cc]omment |[Aa]ttachment |[Ss]tep |[Bb]uild )#(?<hashed>\d+)\b/,
    /\b(?<keyed>[A-Z][A-Z\d_]{1,20}-\d+)\b/,
  ]
    .map(({ source }) => source)
    .join('|'),
  'g',
);

export const isWebAddress = (href: string): boolean => /^https?:\/\//i.test(href);

/** The id of the bug at that address, if it is a page of the same tracker. */
function idAt(href: string, { id, url }: Home): string | undefined {
  const prefix = url?.endsWith(id) ? url.slice(0, -id.length) : null;
  return prefix && href.startsWith(prefix) ? /^[\w-]+/.exec(href.slice(prefix.length))?.[0] : undefined;
}

/** Makes links of the addresses and bug ids in prose. Code is left as it is. */
export function withLinks(node: MarkupNode, home: Home): MarkupNode[] {
  if (['pre', 'code', 'link', 'image'].includes(node.kind)) return [node];
  if (node.kind !== 'text') return [{ ...node, children: node.children.flatMap((child) => withLinks(child, home)) }];
  return splitAround(node, MENTION, (match, start) => {
    const { href, worded, hashed, keyed } = match.groups ?? {};
    const children: MarkupNode[] = [{ kind: 'text', text: match[0], start }];
    const link: MarkupNode[] = href ? [{ kind: 'link', href, children }] : children;
    const id = href ? idAt(href, home) : (worded ?? hashed ?? keyed);
    return id && id !== home.id ? [{ kind: 'bug', id, children: link }] : link;
  });
}
