import { finished } from 'node:stream/promises';
import { CsvError, parse } from 'csv-parse';
import { parse as parseAll } from 'csv-parse/sync';
import { type Column, columnFor, readRow } from './csv-columns';
import { type DayOrder, dayOrderOf } from './dates';
import { BadExport, CUT_SHORT, FOREIGN, LIMITS, type Reader, type Sink, TOO_LARGE } from './reader';

const SEPARATORS = [',', ';', '\t', '|'];
/** A title and notes may stand above the header. */
const LINES_SEARCHED = 30;
/** Rows are held back until a date shows whether the day or the month comes first, but no more than this. */
const MOST_HELD_ROWS = 20_000;
const DATE_COLUMNS: (Column | undefined)[] = ['createdAt', 'changedAt', 'resolvedAt'];
const LENIENT = { relax_column_count: true, relax_quotes: true, ltrim: true, record_delimiter: ['\r\n', '\n', '\r'] };

interface Header {
  /** The text before the header's line. */
  offset: number;
  delimiter: string;
  columns: (Column | undefined)[];
}

function cellsOf(line: string, delimiter: string): string[] {
  try {
    return parseAll(line, { ...LENIENT, ltrim: delimiter !== '\t', delimiter })[0] ?? [];
  } catch {
    return [];
  }
}

function findHeader(head: string): Header {
  let hasIds = false;
  for (const { 0: line, index: offset } of [...head.slice(0, 100_000).matchAll(/[^\r\n]+/g)].slice(0, LINES_SEARCHED)) {
    for (const delimiter of SEPARATORS) {
      const columns = cellsOf(line, delimiter).map(columnFor);
      const hasId = columns.includes('id') || columns.includes('key');
      if (hasId && columns.includes('summary')) return { offset, delimiter, columns };
      hasIds ||= hasId && columns.filter(Boolean).length > 1;
    }
  }
  throw new BadExport(hasIds ? 'has no Summary column; export it again with one' : FOREIGN);
}

export function csvReader(head: string, sink: Sink): Reader {
  const { offset, delimiter, columns } = findHeader(head);
  const held: string[][] = [];
  let order: DayOrder | undefined;
  let unread = offset;
  let endsWithBreak = false;
  let lastWidth = columns.length;
  let failure: unknown;

  function take(cells: string[]): null {
    const isHeader = cells.length > 1 && cells.every((cell, n) => columnFor(cell) === columns[n]);
    if (isHeader || cells.every((cell) => cell.trim() === '')) return null;
    if (cells.slice(columns.length).some((cell) => cell.trim()))
      throw new BadExport(
        `has a row with more cells than the header (it starts "${cells[0].slice(0, 20)}"); check its quotes`,
      );
    lastWidth = cells.length;
    const orders = cells.map((cell, n) => (DATE_COLUMNS.includes(columns[n]) ? dayOrderOf(cell) : null));
    order ??= orders.find((each) => each === 'dayFirst' || each === 'monthFirst');
    held.push(cells);
    const mustWait = !order && (held.length > 1 || orders.includes('unknown')) && held.length < MOST_HELD_ROWS;
    if (!mustWait) for (const row of held.splice(0)) readRow(row, columns, order, sink);
    return null;
  }

  const parser = parse({
    ...LENIENT,
    ltrim: delimiter !== '\t',
    delimiter,
    max_record_size: LIMITS.recordCharacters,
    on_record: take,
  });
  const parsing = finished(parser.resume()).catch((error) => {
    failure = error;
  });
  function check(): void {
    const error = failure ?? parser.errored;
    if (error instanceof CsvError)
      throw new BadExport(
        error.code === 'CSV_MAX_RECORD_SIZE'
          ? TOO_LARGE
          : error.code === 'CSV_QUOTE_NOT_CLOSED'
            ? CUT_SHORT
            : `is not valid CSV near line ${error.lines}`,
      );
    if (error) throw error;
  }

  return {
    write(text) {
      parser.write(text.slice(unread));
      unread = Math.max(0, unread - text.length);
      endsWithBreak = /[\r\n]$/.test(text.slice(-1));
      check();
    },
    async end() {
      parser.end();
      await parsing;
      check();
      if (!endsWithBreak && lastWidth > 1 && columns.slice(lastWidth).some(Boolean)) throw new BadExport(CUT_SHORT);
      for (const row of held) readRow(row, columns, order, sink);
    },
  };
}
