import { range } from '../../../shared/collections';
import { sparseOf } from '../tensor/sparse';
import type { Sparse } from '../tensor/types';

export type Edge = [from: number, to: number];

/** Undirected. An edge weighs 1 / sqrt(deg u · deg v), and one listed twice counts twice. */
export function normalisedAdjacency(nodes: number, edges: Edge[]): Sparse {
  const neighbours = range(nodes).map((): number[] => []);
  for (const [from, to] of edges) {
    neighbours[from].push(to);
    if (from !== to) neighbours[to].push(from);
  }
  return sparseOf(neighbours.map((own) => own.map((to) => [to, 1 / Math.sqrt(own.length * neighbours[to].length)])));
}
