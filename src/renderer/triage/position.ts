/**
 * The bug one step from `id` in a list, or the list's end if there is none that way.
 * If the bug has left the list, its place is taken from an earlier one.
 */
export function neighbour(id: string | undefined, step: 1 | -1, list: string[], earlier: string[]): string | null {
  const order = list.includes(id ?? '') ? list : earlier;
  const at = order.indexOf(id ?? '');
  if (at < 0) return list.at(0) ?? null;
  const listed = new Set(list);
  const beyond = step > 0 ? order.slice(at + 1) : order.slice(0, at).reverse();
  return beyond.find((each) => listed.has(each)) ?? list.at(step > 0 ? -1 : 0) ?? null;
}
