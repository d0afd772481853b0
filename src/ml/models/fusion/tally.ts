import { DAY } from '../../../shared/time';
import { SIGNALS } from './signals';

const LONGEST_AGE_DAYS = 8000;
const fadeTables = new Map<number, Float32Array>();

/** What is left of an event after each whole number of days. */
export function fadeTable(halfLife: number): Float32Array {
  let table = fadeTables.get(halfLife);
  if (!table) {
    table = new Float32Array(LONGEST_AGE_DAYS + 1).map((_, days) => 2 ** (-days / halfLife));
    fadeTables.set(halfLife, table);
  }
  return table;
}

export function daysBetween(earlier: number, later: number): number {
  const days = (later - earlier) / DAY;
  return days <= 0 ? 0 : days >= LONGEST_AGE_DAYS ? LONGEST_AGE_DAYS : days | 0;
}

const WIDTH = SIGNALS.length;

/** Each signal's amount for each person whom one report's evidence touches. It is reused between reports. */
export class Tally {
  /** In the order first met. */
  readonly people: number[] = [];
  /** Over everyone but the reporter. */
  readonly totals = new Float64Array(WIDTH);
  amounts = new Float32Array(256 * WIDTH);
  private rows = new Int32Array(0);

  clear(peopleKnown: number): void {
    if (this.rows.length < peopleKnown) this.rows = new Int32Array(2 * peopleKnown).fill(-1);
    for (const person of this.people) this.rows[person] = -1;
    this.amounts.fill(0, 0, this.people.length * WIDTH);
    this.people.length = 0;
  }

  /** Where the person's amounts start. */
  rowOf(person: number): number {
    if (this.rows[person] < 0) {
      this.rows[person] = (this.people.push(person) - 1) * WIDTH;
      if (this.rows[person] === this.amounts.length) {
        const larger = new Float32Array(2 * this.amounts.length);
        larger.set(this.amounts);
        this.amounts = larger;
      }
    }
    return this.rows[person];
  }

  add(person: number, signal: number, amount: number): void {
    const row = this.rowOf(person);
    this.amounts[row + signal] += amount;
  }

  sumUp(reporter: number): void {
    const { people, totals, amounts } = this;
    totals.fill(0);
    for (let n = 0; n < people.length; n++) {
      if (people[n] !== reporter)
        for (let signal = 0; signal < WIDTH; signal++) totals[signal] += amounts[n * WIDTH + signal];
    }
  }
}
