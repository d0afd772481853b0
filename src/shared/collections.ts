/** A Map or a WeakMap. */
type Store<Key, Value> = { get(key: Key): Value | undefined; set(key: Key, value: Value): unknown };

export function getOrCreate<Key, Value>(map: Store<Key, Value>, key: Key, create: () => Value): Value {
  let value = map.get(key);
  if (value === undefined) {
    value = create();
    map.set(key, value);
  }
  return value;
}

export function addTo<Key>(totals: Map<Key, number>, key: Key, amount = 1): void {
  totals.set(key, (totals.get(key) ?? 0) + amount);
}

export function countBy<Item, Key>(items: Iterable<Item>, keyOf: (item: Item) => Key): Map<Key, number> {
  const counts = new Map<Key, number>();
  for (const item of items) addTo(counts, keyOf(item));
  return counts;
}

export function groupBy<Item, Key>(items: Iterable<Item>, keyOf: (item: Item) => Key): Map<Key, Item[]> {
  const groups = new Map<Key, Item[]>();
  for (const item of items) getOrCreate(groups, keyOf(item), () => []).push(item);
  return groups;
}

export function largestFirst<Key>(totals: Map<Key, number>): [Key, number][] {
  return [...totals].sort((a, b) => b[1] - a[1]);
}

export function chunks<Item>(items: Item[], size: number): Item[][] {
  return Array.from({ length: Math.ceil(items.length / size) }, (_, n) => items.slice(n * size, (n + 1) * size));
}

export function range(length: number): number[] {
  return Array.from({ length }, (_, n) => n);
}

export function mean(values: number[]): number {
  return sum(values) / Math.max(1, values.length);
}

export function sum(values: Iterable<number>): number {
  let total = 0;
  for (const value of values) total += value;
  return total;
}

export function mapValues<Name extends string, Item, Result>(
  items: Record<Name, Item>,
  resultOf: (item: Item, name: Name) => Result,
): Record<Name, Result> {
  const results = {} as Record<Name, Result>;
  for (const name in items) results[name] = resultOf(items[name], name);
  return results;
}
