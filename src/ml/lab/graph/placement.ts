import { sum } from '../../../shared/collections';
import type { PastBug, Report } from '../../../shared/history';
import { Best } from '../../search';
import { TermReader } from '../../text/term-reader';
import { TextIndex } from '../../text/text-index';
import type { SparseRow } from '../tensor/sparse';

const NEIGHBOURS = 20;

/** A new bug has no edges, so it stands for a mean of the fixed bugs closest in text, weighted by squared cosine. */
export function placementAmong(bugs: PastBug[]): (report: Report) => SparseRow {
  const index = new TextIndex(bugs, new TermReader(new Set()));
  return (report) => {
    const { cosines } = index.search(index.vectorOf(report, bugs.length), bugs.length);
    const nearest = new Best(NEIGHBOURS);
    for (let bug = bugs.length - 1; bug >= 0; bug--) nearest.offer(bug, cosines[bug] ** 2);
    const total = sum(nearest.scores);
    return nearest.items.map((bug, n) => [bug, nearest.scores[n] / total]);
  };
}
