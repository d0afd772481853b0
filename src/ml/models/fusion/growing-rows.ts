/** A sparse matrix whose rows take new entries. They share two arrays, so the garbage collector has nothing to trace. */
export class GrowingRows {
  readonly starts: Int32Array;
  readonly lengths: Int32Array;
  /** An `append` may replace these two. */
  columns = new Int32Array(1 << 12);
  values = new Float64Array(1 << 12);
  private used = 0;

  constructor(rows: number) {
    this.starts = new Int32Array(rows);
    this.lengths = new Int32Array(rows);
  }

  valueAt(row: number, column: number): number {
    const start = this.starts[row];
    const place = this.columns.subarray(start, start + this.lengths[row]).indexOf(column);
    return place < 0 ? 0 : this.values[start + place];
  }

  append(row: number, column: number, value: number): void {
    const length = this.lengths[row]++;
    // A row's room is a power of two, and at least two.
    if (length !== 1 && (length & (length - 1)) === 0) this.move(row, length, Math.max(2, 2 * length));
    this.columns[this.starts[row] + length] = column;
    this.values[this.starts[row] + length] = value;
  }

  private move(row: number, length: number, room: number): void {
    if (this.used + room > this.columns.length) {
      const { columns, values } = this;
      this.columns = new Int32Array(2 * (this.used + room));
      this.values = new Float64Array(this.columns.length);
      this.columns.set(columns);
      this.values.set(values);
    }
    for (let n = 0, start = this.starts[row]; n < length; n++) {
      this.columns[this.used + n] = this.columns[start + n];
      this.values[this.used + n] = this.values[start + n];
    }
    this.starts[row] = this.used;
    this.used += room;
  }
}
