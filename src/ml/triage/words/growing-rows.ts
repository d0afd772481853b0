import { grown } from '../../search';

export type RowsState = Record<'starts' | 'lengths' | 'columns', Int32Array> & { values: Float32Array };

/** A sparse matrix whose rows take new entries. They share two arrays, so the garbage collector has nothing to trace. */
export class GrowingRows {
  private readonly starts: Int32Array;
  private readonly lengths: Int32Array;
  private columns: Int32Array;
  private values: Float32Array;
  private used: number;

  constructor(rows: number, earlier?: RowsState) {
    const none = new Int32Array(0);
    this.starts = grown(earlier?.starts ?? none, rows);
    this.lengths = grown(earlier?.lengths ?? none, rows);
    this.columns = earlier?.columns ?? none;
    this.values = earlier?.values ?? new Float32Array(0);
    this.used = this.columns.length;
  }

  state(): RowsState {
    const { starts, lengths, columns, values, used } = this;
    return { starts, lengths, columns: columns.subarray(0, used), values: values.subarray(0, used) };
  }

  valueAt(row: number, column: number): number {
    const entry = this.find(row, column);
    return entry < 0 ? 0 : this.values[entry];
  }

  /** totals += scale × the row. */
  addRowTo(totals: Float64Array, row: number, scale: number): void {
    const { columns, values } = this;
    for (let n = this.starts[row], end = n + this.lengths[row]; n < end; n++) totals[columns[n]] += scale * values[n];
  }

  add(row: number, column: number, amount: number): void {
    let entry = this.find(row, column);
    if (entry < 0) {
      const length = this.lengths[row]++;
      // A row's room starts at eight, and doubles.
      if (length % 8 === 0 && (length & (length - 1)) === 0) this.move(row, length, Math.max(8, 2 * length));
      entry = this.starts[row] + length;
      this.columns[entry] = column;
    }
    this.values[entry] += amount;
  }

  /** From the end, where the newest entries are. */
  private find(row: number, column: number): number {
    const { columns } = this;
    for (let start = this.starts[row], n = start + this.lengths[row] - 1; n >= start; n--)
      if (columns[n] === column) return n;
    return -1;
  }

  private move(row: number, length: number, room: number): void {
    if (this.used + room > this.columns.length) {
      this.columns = grown(this.columns, 2 * (this.used + room));
      this.values = grown(this.values, this.columns.length);
    }
    const start = this.starts[row];
    this.columns.copyWithin(this.used, start, start + length);
    this.values.copyWithin(this.used, start, start + length);
    this.starts[row] = this.used;
    this.used += room;
  }
}
