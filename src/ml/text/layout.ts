import { addTo } from '../../shared/collections';

export interface Line {
  start: number;
  end: number;
  kind: 'prose' | 'frame' | 'template';
}

const STACK_FRAME =
  /^\s*(?:\[\w+\][ :]*)?(?:at\s+(?:\(wrapper [^)]*\) )?[\w$<>`.+/:]+\.[\w$<>`]+.*[(:]|#?\d+\s+(?:\S+\s+)?0x[\da-f]{6,}|File "[^"]+", line \d+|[\w./-]+\.go:\d+ \+0x)/i;
const LONGEST_TEMPLATE_LINE = 300;
const FEWEST_TEMPLATE_REPORTS = 12;
const TEMPLATE_SHARE = 0.004;
const FEWEST_TEMPLATE_REPORTERS = 3;

/** A line with its numbers and hashes blanked, so that two dumps of different versions look alike. */
function shapeOf(line: string): string {
  return line.length > LONGEST_TEMPLATE_LINE ? '' : line.replace(/[\da-f]*\d[\da-f.]*/g, '0').trim();
}

/** The lines that many people's reports share: the tracker's form, and pasted version dumps. */
export function findTemplateLines(reports: { description: string; reporter: string }[]): string[] {
  const counts = new Map<string, number>();
  const reporters = new Map<string, Set<string>>();
  const fewest = Math.max(FEWEST_TEMPLATE_REPORTS, TEMPLATE_SHARE * reports.length);
  for (const { description, reporter } of reports) {
    for (const shape of new Set(description.split('\n').map(shapeOf))) {
      addTo(counts, shape);
      if ((counts.get(shape) ?? 0) >= fewest / 2)
        reporters.set(shape, (reporters.get(shape) ?? new Set<string>()).add(reporter));
    }
  }
  return [...reporters]
    .filter(([, people]) => people.size >= FEWEST_TEMPLATE_REPORTERS || people.has(''))
    .map(([shape]) => shape)
    .filter(
      (shape) =>
        (counts.get(shape) ?? 0) >= fewest &&
        /\p{L}{2}/u.test(shape) &&
        !STACK_FRAME.test(shape) &&
        !/^at /.test(shape),
    );
}

/** A description's lines that are not blank, each with what it is. */
export function* linesOf(text: string, templateLines: Set<string>): Generator<Line> {
  for (const { 0: line, index: start } of text.matchAll(/\S[^\r\n]*/g)) {
    const isFrame = STACK_FRAME.test(line.slice(0, LONGEST_TEMPLATE_LINE));
    yield {
      start,
      end: start + line.length,
      kind: isFrame ? 'frame' : templateLines.has(shapeOf(line)) ? 'template' : 'prose',
    };
  }
}
