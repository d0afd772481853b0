import { hashOf } from '../../../shared/hash';
import type { Report } from '../../../shared/history';
import { countBelow } from '../../search';
import type { Corpus } from '../../text/corpus';
import { closest } from '../../text/similar';

/** This share of reporters are taken to file a bug wherever one of the most similar earlier bugs lies. */
const GUESSING_SHARE = 0.3;
const SIMILAR_BUGS = 20;

/**
 * An export without history has only each bug's final component, which says more of its fixer than the
 * one it was filed in. This puts back about as much misfiling as trackers with history show.
 */
export function asReporterMightFile(report: Report, { index, bugs, filedAt }: Corpus): Report {
  const lot = (Math.imul(hashOf(report.id), 0x9e3779b1) >>> 0) / 2 ** 32 / GUESSING_SHARE;
  if (lot >= 1 || !report.component) return report;
  const known = countBelow(filedAt, report.filedAt ?? 0);
  const similar = closest(index.search(index.vectorOf(report, known), known), SIMILAR_BUGS);
  const { product, component } = bugs[similar.items[Math.floor(lot * similar.items.length)]] ?? report;
  return { ...report, product, component };
}
