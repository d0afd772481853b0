import type { Database, Statement } from './sqlite';

const ROWS_AT_ONCE = 32;

/**
 * Rows that wait to be written together, as a statement costs about as much as a row does.
 * Binding is most of the rest, so a column is left out until it has had a value.
 */
export class RowBatch {
  /** A cell for each column, row after row. */
  cells: unknown[] = [];
  private used: number[] = [];
  private unused: number[];
  /** By their number of rows. */
  private statements: Statement[] = [];

  constructor(
    private readonly db: Database,
    private readonly command: string,
    private readonly columns: string[],
    private readonly onConflict = '',
  ) {
    this.unused = [...columns.keys()];
  }

  write(): void {
    const { cells } = this;
    const width = this.columns.length;
    this.cells = [];
    this.addFilledColumns(cells);
    for (let start = 0; start < cells.length; start += ROWS_AT_ONCE * width) {
      const end = Math.min(cells.length, start + ROWS_AT_ONCE * width);
      const values: unknown[] = [];
      for (let row = start; row < end; row += width) for (const column of this.used) values.push(cells[row + column]);
      this.statementFor((end - start) / width).run(...values);
    }
  }

  private addFilledColumns(cells: unknown[]): void {
    const filled = this.unused.filter((column) => {
      for (let at = column; at < cells.length; at += this.columns.length) if (cells[at] !== null) return true;
      return false;
    });
    if (filled.length === 0) return;
    this.used = [...this.used, ...filled];
    this.unused = this.unused.filter((column) => !filled.includes(column));
    this.statements = [];
  }

  private statementFor(rows: number): Statement {
    this.statements[rows] ??= this.db.prepare(
      `${this.command} (${this.used.map((column) => this.columns[column])})
       values ${Array(rows).fill(`(${this.used.map(() => '?')})`)} ${this.onConflict}`,
    );
    return this.statements[rows];
  }
}
