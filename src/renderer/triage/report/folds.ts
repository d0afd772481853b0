import { sum } from '../../../shared/collections';
import { counted } from '../../../shared/wording';
import { leavesOf, type MarkupNode, type Range, type TextNode } from './markup/nodes';

/** Blocks that are drawn together. A fold hides its range of the source behind a preview. */
export interface Part {
  whole: MarkupNode[];
  fold?: Range & { label: string; preview: MarkupNode[] };
}

const LONG_CODE = { lines: 12, characters: 1400 };
const PREVIEW = { lines: 6, characters: 600 };
/** A form's headings are template text too, but a reader needs them: only this many lines on end are folded. */
const LONG_TEMPLATE_LINES = 4;
/** A block is template text if this share of it is. */
const TEMPLATE_SHARE = 0.7;

const endOf = ({ start, text }: TextNode): number => start + text.length;
const shownText = (block: MarkupNode): string =>
  leavesOf(block)
    .map(({ text }) => text)
    .join('');

function rangeOf(blocks: MarkupNode[]): Range {
  const leaves = blocks.flatMap(leavesOf);
  return { start: leaves[0].start, end: endOf(leaves[leaves.length - 1]) };
}

function isTemplate(block: MarkupNode, templates: Range[]): boolean {
  const overlap = (leaf: TextNode): number =>
    sum(templates.map(({ start, end }) => Math.max(0, Math.min(end, endOf(leaf)) - Math.max(start, leaf.start))));
  return block.kind !== 'heading' && sum(leavesOf(block).map(overlap)) > TEMPLATE_SHARE * shownText(block).length;
}

function codePart(block: MarkupNode): Part {
  const text = block.kind === 'pre' ? shownText(block) : '';
  const lines = text.split('\n');
  if (lines.length <= LONG_CODE.lines && text.length <= LONG_CODE.characters) return { whole: [block] };
  let room = Math.min(PREVIEW.characters, lines.slice(0, PREVIEW.lines).join('\n').length);
  const children = leavesOf(block).flatMap((leaf) => {
    const shown = leaf.text.slice(0, room);
    room -= shown.length;
    return shown ? { ...leaf, text: shown } : [];
  });
  const { start, end } = rangeOf([block]);
  const last = children.at(-1);
  const label = lines.length > PREVIEW.lines ? `Show all ${counted(lines.length, 'line')}` : 'Show all';
  return {
    whole: [block],
    fold: { start: last ? endOf(last) : start, end, label, preview: [{ kind: 'pre', children }] },
  };
}

function templateParts(blocks: MarkupNode[]): Part[] {
  const lines = sum(blocks.map((block) => shownText(block).split('\n').length));
  if (lines < LONG_TEMPLATE_LINES) return blocks.map(codePart);
  const label = `Show ${counted(lines, 'line')} of template and version text`;
  return [{ whole: blocks, fold: { ...rangeOf(blocks), label, preview: [] } }];
}

/** Folds long code, and the stretches that the model passed over as the tracker's form or a version dump. */
export function foldsOf(blocks: MarkupNode[], templates: Range[]): Part[] {
  const parts: Part[] = [];
  let run: MarkupNode[] = [];
  for (const block of blocks) {
    if (isTemplate(block, templates)) run.push(block);
    else {
      parts.push(...templateParts(run), codePart(block));
      run = [];
    }
  }
  return [...parts, ...templateParts(run)];
}
