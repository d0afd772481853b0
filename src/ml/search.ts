/** How many of the ascending values are below the limit. */
export function countBelow(ascending: ArrayLike<number>, limit: number): number {
  let low = 0;
  let high = ascending.length;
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
