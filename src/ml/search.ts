/** How many of the ascending values are below the limit. Only those from `start` up to `end` are looked at. */
export function countBelow(ascending: ArrayLike<number>, limit: number, start = 0, end = ascending.length): number {
  let low = start;
  let high = end;
  while (low < high) {
    const middle = (low + high) >> 1;
    if (ascending[middle] < limit) low = middle + 1;
    else high = middle;
  }
  return low;
}

/** Keeps the few highest-scoring items of a stream, best first. */
export class Best {
  readonly items: number[] = [];
  readonly scores: number[] = [];
  /** A score must beat this to get in. */
  floor = 0;

  constructor(private readonly capacity: number) {}

  offer(item: number, score: number): void {
    if (score <= this.floor) return;
    const { items, scores, capacity } = this;
    let at = Math.min(items.length, capacity - 1);
    for (; at > 0 && scores[at - 1] < score; at--) {
      items[at] = items[at - 1];
      scores[at] = scores[at - 1];
    }
    items[at] = item;
    scores[at] = score;
    if (items.length === capacity) this.floor = scores[capacity - 1];
  }
}

/** A copy with room for this many, the rest set to `filler`. */
export function grown<Values extends Int32Array | Float32Array | Float64Array>(
  values: Values,
  length: number,
  filler = 0,
): Values {
  const larger = new (values.constructor as new (length: number) => Values)(length);
  larger.set(values);
  if (filler !== 0) larger.fill(filler, values.length);
  return larger;
}
