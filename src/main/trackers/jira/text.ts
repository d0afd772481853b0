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
