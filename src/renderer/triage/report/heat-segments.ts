import type { Explanation, TextField } from '../../../shared/ranking';

export type Segment = { start: number; end: number } & (
  | { kind: 'read'; weight: number }
  | { kind: 'skipped' }
  | { kind: 'template' }
  | { kind: 'unreached' }
);

/** Cuts a field's whole text into consecutive pieces, by what the model made of each. */
export function heatSegments(length: number, field: TextField, { tokens, templates, cutAt }: Explanation): Segment[] {
  const limit = field === 'description' && cutAt !== null ? cutAt : length;
  const marked: Segment[] = [
    ...tokens
      .filter((span) => span.field === field)
      .map(({ start, end, weight }) => ({ kind: 'read' as const, start, end, weight })),
    ...templates
      .filter((span) => span.field === field)
      .map(({ start, end }) => ({ kind: 'template' as const, start, end })),
  ].sort((a, b) => a.start - b.start);

  const segments: Segment[] = [];
  let at = 0;
  const fillTo = (end: number): void => {
    if (at < Math.min(end, limit)) segments.push({ kind: 'skipped', start: at, end: Math.min(end, limit) });
    if (Math.max(at, limit) < end) segments.push({ kind: 'unreached', start: Math.max(at, limit), end });
  };
  for (const segment of marked) {
    fillTo(segment.start);
    // Character pairs overlap; each keeps what the one before has not taken.
    if (segment.end > at) segments.push({ ...segment, start: Math.max(at, segment.start) });
    at = Math.max(at, segment.end);
  }
  fillTo(length);
  return segments;
}

/** One zero-centred scale for all the candidates, so that their colours compare. */
export function heatScale(explanations: Explanation[]): number {
  return Math.max(0, ...explanations.flatMap(({ tokens }) => tokens.map(({ weight }) => Math.abs(weight))));
}
