import { type Line, linesOf, type MarkupNode, type Range, textOf } from './nodes';

/** A line shows what it is by its start and its end. */
const LOOKED_AT = 200;

/** One such line is enough to make a block. */
const STACK_FRAME = [
  /^\s*at (\([\w -]+\) )?[\w$<][\w$<>`+/,[\]]*[.:][\w$<>`+/.,:[\]]+ ?[(<[]/,
  /^\s*at (\S+ \()?\S+:\d+:\d+\)?$/,
  /^\s*#?\d+:?\s+(\S+\s+)?0x[\da-f]{6}/i,
  /^\s*File ".+", line \d+/,
];

/** Prose has such a line now and then, so it takes two. */
const MACHINE_TEXT = [
  /^\s*(Caused by: |Exception in thread |Traceback \(|stack traceback:|\.\.\. \d+ more|--- End of |goroutine \d)/,
  /^\s*([\w$]+\.)+\w*(Exception|Error)\b(:|$)/,
  /^\s*[\w./\\:~-]+\.\w+(:\d+|\(\d+,\d+\))[:\s]/,
  /^\s*\[?(\d{2,4}[-/]\d\d([-/]\d\d)?[ T]|\w{3} +\d+ )?\d\d:\d\d:\d\d/,
  /^\s*(\[?(TRACE|DEBUG|INFO|WARN|WARNING|ERROR|FATAL)\b|[VDIWEF]\/[\w.-]+ *[(:]|\[[a-z][\w-]+\] )/,
  /^(\$ \S|@@ |\+\+\+ |--- \S|diff -)/,
  /^\s*(\/\/|\/\*|#include\b|@\w+$|(using|import|package) [\w.*]+;)/,
  /^\s*<[/?!]?[\w:.-]+.*>$/,
  /([{}]|[)\]}];|=.*;|^\s*(return|break)\b.*;)$/,
  /^\t+\S/,
];

type LineKind = 'frame' | 'machine' | 'blank' | 'prose';

function kindOf(line: Line): LineKind {
  // People quote a trace to keep the tracker from wrapping it.
  const text = line.text.replace(/^(> ?)+/, '');
  if (!line.text) return 'blank';
  const ends = text.length > 2 * LOOKED_AT ? text.slice(0, LOOKED_AT) + text.slice(-LOOKED_AT) : text;
  if (STACK_FRAME.some((pattern) => pattern.test(ends))) return 'frame';
  return MACHINE_TEXT.some((pattern) => pattern.test(ends)) ? 'machine' : 'prose';
}

/** The last line of the code, log or trace that begins at a line, or null if none does. */
function machineTextEnd(lines: Line[], kinds: LineKind[], first: number): number | null {
  const isMachine = (n: number): boolean => kinds[n] === 'frame' || kinds[n] === 'machine';
  if (!isMachine(first)) return null;
  let last = first;
  for (let n = first + 1; n < lines.length && n - last <= 2; n++) {
    // A line that was wrapped or indented belongs to the block; a sentence between blank lines does not.
    if (isMachine(n) || (n === last + 1 && /^\s+\S/.test(lines[n].text))) last = n;
  }
  return last > first || kinds[first] === 'frame' ? last : null;
}

/** Text with no markup: paragraphs, and between them whatever looks like code, a log or a stack trace. */
export function parsePlain(
  source: string,
  range: Range,
  inline = (paragraph: Range): MarkupNode[] => [textOf(source, paragraph)],
): MarkupNode[] {
  const lines = linesOf(source, range);
  const kinds = lines.map(kindOf);
  const blocks: MarkupNode[] = [];
  let paragraph: Range | undefined;
  const endParagraph = (): void => {
    if (paragraph) blocks.push({ kind: 'p', children: inline(paragraph) });
    paragraph = undefined;
  };
  for (let n = 0; n < lines.length; n++) {
    const last = machineTextEnd(lines, kinds, n);
    if (last !== null || kinds[n] === 'blank') endParagraph();
    else paragraph = { start: paragraph?.start ?? lines[n].start, end: lines[n].end };
    if (last === null) continue;
    blocks.push({ kind: 'pre', children: [textOf(source, { start: lines[n].start, end: lines[last].end })] });
    n = last;
  }
  endParagraph();
  return blocks;
}
