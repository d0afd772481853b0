// Dated events in flat arrays, which are quick to scan, to store and to update.
import { startsOf } from '../../arithmetic';
import { NONE } from '../../numbering';
import { countBelow } from '../../search';

/** Oldest first. A value is a person or a class. */
export interface Events {
  bugs: Int32Array;
  values: Int32Array;
  times: Float64Array;
}

export type Event = [bug: number, value: number, at: number];

function blank(length: number): Events {
  return { bugs: new Int32Array(length), values: new Int32Array(length), times: new Float64Array(length) };
}

export const NO_EVENTS = blank(0);

/** The earlier events, less those of the bugs marked in `isDropped`, and the added ones. Ties keep their order. */
export function mergedEvents(earlier: Events, added: Event[], isDropped?: Uint8Array): Events {
  added.sort((a, b) => a[2] - b[2]);
  const { bugs, values, times } = blank(earlier.bugs.length + added.length);
  let [size, next] = [0, 0];
  for (let n = 0; n <= earlier.bugs.length; n++) {
    const isLast = n === earlier.bugs.length;
    for (; next < added.length && (isLast || added[next][2] < earlier.times[n]); next++, size++) {
      bugs[size] = added[next][0];
      values[size] = added[next][1];
      times[size] = added[next][2];
    }
    if (isLast || isDropped?.[earlier.bugs[n]]) continue;
    bugs[size] = earlier.bugs[n];
    values[size] = earlier.values[n];
    times[size++] = earlier.times[n];
  }
  return { bugs: bugs.subarray(0, size), values: values.subarray(0, size), times: times.subarray(0, size) };
}

/**
 * The events group by group, each still oldest first. A counting sort finds their order. A group's events are copied
 * when its range is first asked for, because one report reads few of the groups.
 */
export class GroupedEvents implements Events {
  readonly bugs: Int32Array;
  readonly values: Int32Array;
  readonly times: Float64Array;
  private readonly starts: Int32Array;
  private readonly order: Int32Array;
  private readonly isCopied: Uint8Array;

  /** `groups` has each event's group, or `NONE`. */
  constructor(
    private readonly events: Events,
    groups: Int32Array,
  ) {
    let highest = NONE;
    for (let n = 0; n < groups.length; n++) if (groups[n] > highest) highest = groups[n];
    const sizes = new Int32Array(highest + 1);
    for (let n = 0; n < groups.length; n++) if (groups[n] !== NONE) sizes[groups[n]]++;
    this.starts = startsOf(sizes);
    const next = this.starts.slice();
    const order = new Int32Array(next[sizes.length]);
    for (let n = 0; n < groups.length; n++) if (groups[n] !== NONE) order[next[groups[n]]++] = n;
    const { bugs, values, times } = blank(order.length);
    [this.bugs, this.values, this.times, this.order] = [bugs, values, times, order];
    this.isCopied = new Uint8Array(sizes.length);
  }

  startOf(group: number): number {
    return this.has(group) ? this.starts[group] : 0;
  }

  /** Where the group's events before a time end. */
  endOf(group: number, time: number): number {
    return this.has(group) ? countBelow(this.times, time, this.starts[group], this.starts[group + 1]) : 0;
  }

  /** Infinite if the group has had no event. */
  sinceLast(group: number, time: number): number {
    const end = this.endOf(group, time);
    return end > this.startOf(group) ? time - this.times[end - 1] : Number.POSITIVE_INFINITY;
  }

  /** How many of its events lie in the span before a time. */
  countWithin(group: number, time: number, span: number): number {
    return this.endOf(group, time) - this.endOf(group, time - span);
  }

  valuesOf(group: number, time: number): Int32Array {
    return this.values.subarray(this.startOf(group), this.endOf(group, time));
  }

  private has(group: number): boolean {
    if (group < 0 || group >= this.isCopied.length) return false;
    if (this.isCopied[group] === 0) this.copy(group);
    return true;
  }

  private copy(group: number): void {
    const { events, order, bugs, values, times } = this;
    for (let place = this.starts[group]; place < this.starts[group + 1]; place++) {
      bugs[place] = events.bugs[order[place]];
      values[place] = events.values[order[place]];
      times[place] = events.times[order[place]];
    }
    this.isCopied[group] = 1;
  }
}

/** Each bug's latest value as of a time, or `NONE`. It is quickest when times come in order. */
export class LatestValues {
  private readonly latest: Int32Array;
  private applied = 0;

  constructor(
    private readonly events: Events,
    bugs: number,
  ) {
    this.latest = new Int32Array(bugs).fill(NONE);
  }

  /** It holds until the next call. */
  at(time: number): Int32Array {
    const { latest } = this;
    const { bugs, values, times } = this.events;
    let n = this.applied;
    if (n > 0 && times[n - 1] >= time) {
      latest.fill(NONE);
      n = 0;
    }
    for (; n < times.length && times[n] < time; n++) latest[bugs[n]] = values[n];
    this.applied = n;
    return latest;
  }
}
