import type { Remark, Report } from '../../shared/history';
import type { Names } from '../numbering';
import { countBelow } from '../search';
import type { Matches, QueryVector } from '../text/text-index';
import { tokenise } from '../text/tokens';
import { ActivityLog } from './past/activity-log';
import type { Action, Facts } from './past/facts';
import type { Indexes } from './past/indexes';
import type { Scope } from './past/scopes';
import type { WordModelState } from './words/word-model';

/** A project's history, ready to be asked about as of any time, provided that times come in order. */
export class Past {
  readonly now: number;
  readonly facts: Facts;
  readonly positions: Names;
  readonly log: ActivityLog;
  readonly cache: unknown[] = [];

  constructor(
    readonly indexes: Indexes,
    /** What the word models had learnt of an earlier history. */
    readonly storedWords: Record<string, WordModelState> = {},
  ) {
    // Just after the last activity, so that it counts.
    this.now = indexes.now + 1;
    this.facts = indexes.facts;
    this.positions = indexes.positions;
    this.log = new ActivityLog(this.facts);
  }
}

/** One report as of one time: only what happened earlier may be read. Its buffers hold until the next query. */
export class Query {
  readonly log: ActivityLog;
  readonly facts: Facts;
  readonly reporter: number;
  readonly groups: Record<Scope, number>;
  /** The report's own place among the bugs, or `NONE`. */
  readonly itself: number;
  /** Filings are known up to this time. Those between `time` and the report may have come in with it. */
  readonly filingTime: number;
  /** How many of the bugs had been filed by `time`. */
  readonly filed: number;
  /** How many bugs' text may be read. */
  readonly known: number;
  readonly thread: Remark[];
  readonly vector: QueryVector;
  readonly cache: unknown[] = [];

  /** A report that is not filed yet comes after every bug. One from a file may come long after the last. */
  constructor(
    readonly past: Past,
    readonly report: Report,
    readonly time: number,
    lastFiling = past.facts.filedAt.at(-1) ?? time,
  ) {
    const { log, facts } = past;
    this.log = log;
    this.facts = facts;
    this.reporter = log.personOf(report.reporter);
    this.groups = log.groupsOf(report);
    this.itself = past.positions.find(report.id);
    this.thread = report.comments ?? [];
    const filedAt = this.itself >= 0 ? facts.filedAt[this.itself] : report.filedAt;
    this.filingTime = Math.max(time, Math.min(lastFiling + 1, filedAt ?? Number.POSITIVE_INFINITY));
    this.filed = countBelow(facts.filedAt, time);
    this.known = Math.max(this.itself, countBelow(facts.filedAt, this.filingTime));
    this.vector = past.indexes.words.vectorOf(report, this.known, this.itself >= 0 && this.itself < this.known);
  }

  /** The time up to which an action is known. */
  timeOf(action: Action): number {
    return action === 'report' ? this.filingTime : this.time;
  }
}

let memoised = 0;

/** Memoises on a `Past`, for an index, or on a `Query`, for a look-up that several features share. */
export function once<Owner extends Past | Query, Value>(compute: (owner: Owner) => Value): (owner: Owner) => Value {
  const slot = memoised++;
  return (owner) => {
    owner.cache[slot] ??= compute(owner);
    return owner.cache[slot] as Value;
  };
}

export const wordMatchesOf = once(({ past, vector, known, itself }: Query) =>
  past.indexes.words.search(vector, known, itself),
);

/** For each of `SHINGLES`. `scale` is the share of the report that any known bug has. */
export const SHINGLE_MATCHES = [0, 1, 2].map((view) =>
  once(({ past, report, known, itself }: Query): Matches & { scale: number } => {
    const index = past.indexes.shingles[view];
    const vector = index.vectorOf(report, known, itself >= 0 && itself < known);
    return { ...index.search(vector, known, itself), scale: vector.knownShare };
  }),
);

/** The summary's terms, as the word index numbers them. */
export const summaryTermsOf = once(({ past, report }: Query): number[] =>
  tokenise(report.summary).map(({ term }) => past.indexes.words.reader.idOf(term)),
);
