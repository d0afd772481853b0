import { finished } from 'node:stream/promises';
import { CsvError, parse } from 'csv-parse';
import { parse as parseAll } from 'csv-parse/sync';
import { type Column, type CsvDialect, columnFor, Row } from './csv-row';
import { type DayOrder, dayOrderOf } from './dates';
import { BadExport, CUT_SHORT, FOREIGN, LIMITS, type Reader, type Sink, TOO_LARGE, TOO_WIDE } from './reader';

const SEPARATORS = [',', ';', '\t', '|'];
/** A title and notes may stand above the header. */
const LINES_SEARCHED = 30;
/** Rows are held back until a date shows whether the day or the month comes first, but no more than this. */
const MOST_HELD_ROWS = 20_000;
const DATE_COLUMNS: (Column | undefined)[] = ['createdAt', 'changedAt', 'resolvedAt'];
const LENIENT = { relax_column_count: true, relax_quotes: true, ltrim: true, record_delimiter: ['\r\n', '\n', '\r'] };

const NO_SUMMARY = 'has no Summary column; export it again with one, and with its headings in English';
const UNKNOWN_HEADINGS = `${FOREIGN}; if its headings are in another language, set the tracker's to English and export again`;

interface Header {
  /** The text before the header's line. */
  offset: number;
  delimiter: string;
  dialect: CsvDialect;
  columns: (Column | undefined)[];
}

function cellsOf(line: string, delimiter: string): string[] {
  try {
    return parseAll(line, { ...LENIENT, ltrim: delimiter !== '\t', delimiter })[0] ?? [];
  } catch {
    return [];
  }
}

function findHeader(head: string, dialects: CsvDialect[]): Header {
  let complaint = FOREIGN;
  const lines = [...head.slice(0, 100_000).matchAll(/[^\r\n]+/g)].slice(0, LINES_SEARCHED);
  for (const { 0: line, index: offset } of lines) {
    for (const delimiter of SEPARATORS) {
      const cells = cellsOf(line, delimiter);
      for (const dialect of dialects) {
        const columns = cells.map((heading) => columnFor(heading, dialect));
        if (columns.includes('id') && columns.includes('summary')) return { offset, delimiter, dialect, columns };
        if (columns.includes('id') && columns.filter(Boolean).length > 1) complaint = NO_SUMMARY;
        if (complaint === FOREIGN && offset > 0 && dialect.seemsRow(cells)) complaint = UNKNOWN_HEADINGS;
      }
    }
  }
  throw new BadExport(complaint);
}

export function csvReader(head: string, dialects: CsvDialect[], sink: Sink): Reader {
  const { offset, delimiter, dialect, columns } = findHeader(head, dialects);
  const held: string[][] = [];
  let order: DayOrder | undefined;
  let unread = offset;
  let endsWithBreak = false;
  let lastWidth = columns.length;
  let failure: unknown;

  function readHeld(): void {
    for (const cells of held.splice(0)) {
      const row = new Row(cells, columns, order, sink);
      if (row.id === null || cells.length === 1) sink.skip('the row has no bug id');
      else dialect.read(row.id, row, sink);
    }
  }

  function take(cells: string[]): null {
    const isHeader = cells.length > 1 && cells.every((cell, n) => columnFor(cell, dialect) === columns[n]);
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
    if (!mustWait) readHeld();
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
    // The parser limits a row's characters, but not its cells.
    if (Object(parser).state.record.length > LIMITS.recordParts) throw new BadExport(TOO_WIDE);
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
      readHeld();
    },
  };
}
