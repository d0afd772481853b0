import { addTo, largestFirst } from '../../shared/collections';
import { labelsOf } from '../../shared/records';
import type { Database } from './sqlite';

/** Naming both halves of the queue's index lets SQLite read each from its newest end, and not sort every bug. */
export const BY_INDEX = 'summary is not null and isOpen in (0, 1)';

type Text = string | null;

/** The newest times at which bugs were filed, and at which anything else happened to them. */
export function newestActivity(db: Database, limit: number): { filings: number[]; edits: number[] } {
  const newest = (time: string, since: number): number[] =>
    db
      .prepare<[number, number], number>(
        `select ${time} from bug where ${BY_INDEX} and ${time} >= ? order by 1 desc limit ?`,
      )
      .pluck()
      .all(since, limit);
  const filings = newest('createdAt', Number.MIN_SAFE_INTEGER);
  // Edits older than all those filings are no news, and sorting them would take most of the time.
  return { filings, edits: newest('coalesce(changedAt, resolvedAt)', filings[limit - 1] ?? Number.MIN_SAFE_INTEGER) };
}

const CHOICE_FIELDS = ['status', 'resolution', 'severity', 'priority', 'milestone', 'type', 'labels'];

type FieldValues = Record<string, string[]>;

/**
 * The values that the newest bugs and the open ones use in each field that has a fixed list, commonest first.
 * Given the `earlier` values and the bugs that have changed since, it reads no other open bug, and keeps those values.
 */
export function fieldValues(
  db: Database,
  newest: number,
  since?: { earlier: FieldValues; ids: string[] },
): FieldValues {
  const open = since ? '+isOpen = 1 and id in (select value from json_each(:ids))' : 'isOpen = 1';
  const rows = db
    .prepare<[object], [number, ...Text[]]>(
      `select count(*), ${CHOICE_FIELDS} from bug where key in (
         select * from (select key from bug where ${BY_INDEX} order by createdAt desc limit :newest)
         union all select key from bug where summary is not null and ${open})
       group by ${CHOICE_FIELDS}`,
    )
    .raw()
    .all({ newest, ids: JSON.stringify(since?.ids ?? []) });
  function valuesIn(column: number): string[] {
    const counts = new Map<string, number>();
    for (const [count, ...cells] of rows) {
      const values = CHOICE_FIELDS[column] === 'labels' ? labelsOf({ labels: cells[column] }) : [cells[column]];
      for (const value of values) if (value) addTo(counts, value, count);
    }
    const found = largestFirst(counts).map(([value]) => value);
    return [...new Set([...found, ...(since?.earlier[CHOICE_FIELDS[column]] ?? [])])];
  }
  return Object.fromEntries(CHOICE_FIELDS.map((field, column) => [field, valuesIn(column)]));
}

/** An assignee's open bugs, by whether they are stale. */
export interface Holding {
  assignee: string;
  isStale: number;
  bugs: number;
}

/** Of all open bugs, or of those among `ids`. A bug is stale if it last changed before `staleBefore`. */
export function holdings(db: Database, staleBefore: number, ids?: string[]): Holding[] {
  const open = ids ? '+isOpen = 1 and id in (select value from json_each(:ids))' : 'isOpen = 1';
  return db
    .prepare<[object], Holding>(
      `select coalesce(assignee, '') as assignee, (coalesce(changedAt, createdAt) < :staleBefore) is true as isStale,
         count(*) as bugs from bug where summary is not null and ${open} group by 1, 2`,
    )
    .all({ staleBefore, ids: JSON.stringify(ids ?? []) });
}

export function newestChange(db: Database): number | null {
  return (
    db
      .prepare<[], number | null>('select max(coalesce(changedAt, createdAt)) from bug where summary is not null')
      .pluck()
      .get() ?? null
  );
}

/** Ids spread evenly over the mirror. */
export function sampleIds(db: Database, count: number): string[] {
  return db
    .prepare<[number, number], string>(
      'select id from bug where (key - 1) % ((select max(key) from bug) / cast(? as integer) + 1) = 0 limit ?',
    )
    .pluck()
    .all(count, count);
}

export function idOfKey(db: Database, key: number): string | undefined {
  return db.prepare<[number], string>('select id from bug where key = ?').pluck().get(key);
}

export function lastBugKey(db: Database): number {
  return db.prepare<[], number>('select coalesce(max(key), 0) from bug').pluck().get() ?? 0;
}
