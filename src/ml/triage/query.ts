import { getOrCreate } from '../../shared/collections';
import type { History, Remark, Report } from '../../shared/history';
import { countBelow } from '../search';
import type { Corpus } from '../text/corpus';
import type { IndexState, QueryVector } from '../text/text-index';
import { ActivityLog } from './activity-log';
import type { WordModelState } from './words/word-model';

/** A project's history, ready to be asked about as of any time, provided that times come in order. */
export class Past {
  readonly now: number;
  readonly log: ActivityLog;
  readonly cache = new Map<unknown, unknown>();

  constructor(
    readonly corpus: Corpus,
    readonly history: History,
    /** What was worked out earlier for the first of the corpus's bugs. */
    readonly stored?: { shingles: IndexState[]; words: Record<string, WordModelState> },
  ) {
    // Just after the last activity, so that it counts.
    this.now = history.now + 1;
    this.log = new ActivityLog(corpus.bugs);
  }
}

/** One report as of one time: only what happened earlier may be read. Its buffers hold until the next query. */
export class Query {
  readonly log: ActivityLog;
  readonly reporter: number;
  /** The report's own place among the bugs, or -1. */
  readonly itself: number;
  /** How many of the bugs had been filed by then. */
  readonly filed: number;
  readonly thread: Remark[];
  readonly vector: QueryVector;
  readonly cache = new Map<unknown, unknown>();

  constructor(
    readonly past: Past,
    readonly report: Report,
    readonly time: number,
    /** How many bugs' text may be read. Those filed between `time` and the report came in with it. */
    readonly known: number = countBelow(past.corpus.index.filedAt, Math.max(time, report.filedAt ?? time)),
  ) {
    const { index, positions } = past.corpus;
    this.log = past.log;
    this.reporter = past.log.personOf(report.reporter);
    this.itself = positions.get(report.id) ?? -1;
    this.thread = report.comments ?? [];
    this.filed = countBelow(index.filedAt, time);
    this.vector = index.vectorOf(report, known, this.itself >= 0 && this.itself < known);
  }
}

/** Memoises on a `Past`, for an index, or on a `Query`, for a look-up that several features share. */
export function once<Owner extends Past | Query, Value>(compute: (owner: Owner) => Value): (owner: Owner) => Value {
  return (owner) => getOrCreate(owner.cache, compute, () => compute(owner)) as Value;
}
