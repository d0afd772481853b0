import { range, sum } from '../../shared/collections';
import { type Sparse, type SparseRow, sparseOf } from '../tensor/sparse';

export type Edge = [from: number, to: number];

/** Undirected. An edge weighs 1 / sqrt(deg u · deg v), and one listed twice counts twice. */
export function normalisedAdjacency(nodes: number, edges: Edge[]): Sparse {
  const rows = range(nodes).map((): SparseRow => []);
  for (const [from, to] of edges) {
    rows[from].push([to, 1]);
    if (from !== to) rows[to].push([from, 1]);
  }
  const degrees = rows.map((row) => sum(row.map(([, count]) => count)));
  return sparseOf(rows.map((row, from) => row.map(([to]) => [to, 1 / Math.sqrt(degrees[from] * degrees[to])])));
}
