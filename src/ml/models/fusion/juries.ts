import { range } from '../../../shared/collections';
import type { Report } from '../../../shared/history';
import { Best, countBelow } from '../../search';
import type { Ledger, Stream } from './ledger';
import { JURIES } from './signals';
import { daysBetween, fadeTable } from './tally';

/** A similar bug in another component counts for this much. */
const OTHER_COMPONENT = 0.75;
/** The cosine that a bug needs for any seat is worked out afresh for each block of this many. */
const BLOCK = 128;

type Queue = Pick<Stream, 'bugs' | 'times'>;
type Seating = { jury: Best; fade: Float32Array };

/** Lists, last first, the places whose bugs' cosines pass the floor. It has no branch, since none could be foreseen. */
function listAbove(
  floor: number,
  cosines: Float32Array,
  bugs: number[],
  start: number,
  end: number,
  list: Int32Array,
): number {
  let count = 0;
  for (let n = end - 1; n >= start; n--) {
    list[count] = n;
    count += +(cosines[bugs[n]] > floor);
  }
  return count;
}

/** Picks, for each jury, the bugs most like a report once their age is allowed for. */
export class JuryPool {
  private readonly components: Int32Array;
  private readonly componentIds: Map<string, number>;
  private readonly filings: Queue;
  private readonly hopefuls = new Int32Array(BLOCK);

  constructor(private readonly ledger: Ledger) {
    this.componentIds = new Map(ledger.bugs.map(({ component }, n) => [component, n]));
    this.components = Int32Array.from(ledger.bugs, ({ component }) => this.componentIds.get(component) ?? 0);
    this.filings = { bugs: range(ledger.bugs.length), times: ledger.bugs.map(({ filedAt }) => filedAt) };
  }

  /** `cosines` are the report's with each bug filed before `time`, and zero with itself. */
  seat(report: Report, cosines: Float32Array, time: number): Best[] {
    const seatings = JURIES.map(({ size, halfLife }) => ({ jury: new Best(size), fade: fadeTable(halfLife) }));
    const component = this.componentIds.get(report.component) ?? -1;
    const judging = (isByFix: boolean): Seating[] =>
      seatings.filter((_, n) => (JURIES[n].deeds[0] === 'fix') === isByFix);
    this.fill(judging(true), this.ledger.streamsIn('all', report)('fix'), cosines, component, time);
    this.fill(judging(false), this.filings, cosines, component, time);
    return seatings.map(({ jury }) => jury);
  }

  /** Newest first: they soon raise the floors above most of the rest, which have faded besides. */
  private fill(
    seatings: Seating[],
    { bugs, times }: Queue,
    cosines: Float32Array,
    component: number,
    time: number,
  ): void {
    for (let end = countBelow(times, time); end > 0; end -= BLOCK) {
      const youngest = daysBetween(times[end - 1], time);
      let floor = Number.POSITIVE_INFINITY;
      for (const { jury, fade } of seatings) floor = Math.min(floor, jury.floor / fade[youngest] || 0);
      const count = listAbove(floor, cosines, bugs, Math.max(0, end - BLOCK), end, this.hopefuls);
      for (let hopeful = 0; hopeful < count; hopeful++) {
        const n = this.hopefuls[hopeful];
        const bug = bugs[n];
        const cosine = Math.fround(cosines[bug] * (this.components[bug] === component ? 1 : OTHER_COMPONENT));
        const age = daysBetween(times[n], time);
        for (const { jury, fade } of seatings) jury.offer(bug, cosine * fade[age]);
      }
    }
  }
}
