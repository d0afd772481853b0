import { grown } from '../../search';

/** Each counter's amount for each person whom one report's evidence touches. It is reused between reports. */
export class Tally {
  readonly people: number[] = [];
  /** Over everyone but the reporter. */
  readonly totals: Float64Array;
  amounts: Float32Array;
  private reporter = -1;
  private rows = new Int32Array(0);

  constructor(private readonly width: number) {
    this.totals = new Float64Array(width);
    this.amounts = new Float32Array(256 * width);
  }

  startFor(reporter: number): void {
    this.reporter = reporter;
    for (const person of this.people) this.rows[person] = -1;
    this.amounts.fill(0, 0, this.people.length * this.width);
    this.people.length = 0;
    this.totals.fill(0);
  }

  /** Where the person's amounts start. */
  rowOf(person: number): number {
    if (person >= this.rows.length) this.rows = grown(this.rows, 2 * person + 1, -1);
    if (this.rows[person] < 0) {
      this.rows[person] = (this.people.push(person) - 1) * this.width;
      if (this.rows[person] === this.amounts.length) this.amounts = grown(this.amounts, 2 * this.amounts.length);
    }
    return this.rows[person];
  }

  add(person: number, counter: number, amount: number): void {
    const row = this.rowOf(person);
    this.amounts[row + counter] += amount;
    if (person !== this.reporter) this.totals[counter] += amount;
  }
}
