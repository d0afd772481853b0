/** A sparse matrix whose rows take new entries. They share two arrays, so the garbage collector has nothing to trace. */
export class GrowingRows {
  private readonly starts: Int32Array;
  private readonly lengths: Int32Array;
  private columns = new Int32Array(1 << 12);
  private values = new Float32Array(1 << 12);
  private used = 0;

  constructor(rows: number) {
    this.starts = new Int32Array(rows);
    this.lengths = new Int32Array(rows);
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
      const { columns, values } = this;
      this.columns = new Int32Array(2 * (this.used + room));
      this.values = new Float32Array(this.columns.length);
      this.columns.set(columns);
      this.values.set(values);
    }
    const start = this.starts[row];
    this.columns.copyWithin(this.used, start, start + length);
    this.values.copyWithin(this.used, start, start + length);
    this.starts[row] = this.used;
    this.used += room;
  }
}
