import type { Report } from '../../../shared/history';
import { Best } from '../../search';
import type { Ledger } from './ledger';
import { JURIES } from './signals';
import { daysBetween, fadeTable } from './tally';

/** A similar bug in another component counts for this much. */
const OTHER_COMPONENT = 0.75;
/** The cosine that a bug needs for any seat is worked out afresh for each block of this many. */
const BLOCK = 128;
const SEATINGS = JURIES.map(({ deeds, halfLife }) => ({ isByFix: deeds[0] === 'fix', fade: fadeTable(halfLife) }));

/** Picks, for each jury, the bugs most like a report once their age is allowed for. */
export class JuryPool {
  private readonly components: Int32Array;
  private readonly componentIds: Map<string, number>;

  constructor(
    private readonly ledger: Ledger,
    private readonly filedAt: Float64Array,
  ) {
    this.componentIds = new Map(ledger.bugs.map(({ component }, n) => [component, n]));
    this.components = Int32Array.from(ledger.bugs, ({ component }) => this.componentIds.get(component) ?? 0);
  }

  /** `cosines` are the report's with each bug filed before `time`. */
  seat(report: Report, cosines: Float32Array, time: number, itself: number): Best[] {
    const { components, filedAt } = this;
    const { fixedAt } = this.ledger;
    const component = this.componentIds.get(report.component);
    const juries = JURIES.map(({ size }) => new Best(size));
    // Newest first: they soon raise the floors above most of the rest, which have faded besides.
    for (let end = cosines.length; end > 0; end -= BLOCK) {
      let anyFloor = Number.POSITIVE_INFINITY;
      let fixFloor = Number.POSITIVE_INFINITY;
      for (let seat = 0; seat < juries.length; seat++) {
        const { isByFix, fade } = SEATINGS[seat];
        // An old bug may have been fixed just now, so only a filing is known to have faded.
        if (isByFix) fixFloor = Math.min(fixFloor, juries[seat].floor);
        else anyFloor = Math.min(anyFloor, juries[seat].floor / fade[daysBetween(filedAt[end - 1], time)] || 0);
      }
      const floor = Math.min(anyFloor, fixFloor);
      for (let bug = end - 1, start = Math.max(0, end - BLOCK); bug >= start; bug--) {
        if (cosines[bug] <= floor || bug === itself) continue;
        const cosine = Math.fround(cosines[bug] * (components[bug] === component ? 1 : OTHER_COMPONENT));
        if (cosine <= anyFloor && (cosine <= fixFloor || fixedAt[bug] >= time)) continue;
        for (let seat = 0; seat < juries.length; seat++) {
          const at = SEATINGS[seat].isByFix ? fixedAt[bug] : filedAt[bug];
          if (at < time) juries[seat].offer(bug, cosine * SEATINGS[seat].fade[daysBetween(at, time)]);
        }
      }
    }
    return juries;
  }
}
