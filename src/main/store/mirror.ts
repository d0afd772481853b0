import { countBy, largestFirst } from '../../shared/collections';
import type { Report } from '../../shared/history';
import type { MirroredBug } from '../../shared/records';
import type { Database } from './sqlite';

/** Models read no further into a description than this, which bounds their memory. */
const LONGEST_DESCRIPTION = 8000;

/** Naming both halves of the queue's index lets SQLite read each from its newest end, and not sort every bug. */
const BY_INDEX = 'summary is not null and isOpen in (0, 1)';

const PLACE = "coalesce(product, ''), coalesce(component, ''), coalesce(reporter, '')";

type Text = string | null;
type Time = number | null;
// Rows are read as arrays, which is twice as fast as reading objects.
type BugRow = [number, string, string, string, string, string, string, Text, Text, Text, Time, Time, Time];

/** The bugs filed or changed since a time, with as much of their comments and history as tells what became of them. */
export function readMirror(db: Database, since = Number.NEGATIVE_INFINITY): MirroredBug[] {
  const wanted = (key: string): string =>
    Number.isFinite(since)
      ? `${key} in (select key from bug where summary is not null and coalesce(max(createdAt, changedAt), ${since}) >= ${since})`
      : 'true';
  const bugs = new Map<number, MirroredBug>();
  const rows = db.prepare<[], BugRow>(
    `select key, id, summary, coalesce(substr(description, 1, ${LONGEST_DESCRIPTION}), ''), ${PLACE},
       status, resolution, assignee, createdAt, changedAt, resolvedAt
     from bug where summary is not null and ${wanted('key')}`,
  );
  const comments = db.prepare<[], [number, string, number, string]>(
    `select bug, author, at, substr(text, 1, 40) from comment
     where author <> '' and at is not null and ${wanted('bug')} order by bug, position`,
  );
  const changes = db.prepare<[], [number, number, Text, string, string, string]>(
    `select bug, at, author, field, removed, added from change
     where field in ('summary', 'product', 'component', 'resolution') and ${wanted('bug')} order by bug, position`,
  );
  db.transaction(() => {
    for (const row of rows.raw().iterate()) {
      const [
        key,
        id,
        summary,
        description,
        product,
        component,
        reporter,
        status,
        resolution,
        assignee,
        createdAt,
        changedAt,
        resolvedAt,
      ] = row;
      bugs.set(key, {
        id,
        summary,
        description,
        product,
        component,
        reporter,
        status,
        resolution,
        assignee,
        createdAt,
        changedAt,
        resolvedAt,
        comments: [],
        changes: [],
      });
    }
    for (const [key, author, at, opening] of comments.raw().iterate())
      bugs.get(key)?.comments.push({ author, at, opening });
    for (const [key, at, author, field, removed, added] of changes.raw().iterate()) {
      bugs.get(key)?.changes.push({ at, author, field, removed, added });
    }
  })();
  return [...bugs.values()];
}

/** When each of the newest bugs was filed, and the length of its description; the newest first. */
export function newestFilings(db: Database, count: number): [filedAt: number, length: number][] {
  return db
    .prepare<[number], [number, number]>(
      `select createdAt, coalesce(length(description), 0) from bug
       where ${BY_INDEX} and createdAt is not null order by createdAt desc limit ?`,
    )
    .raw()
    .all(count);
}

/** By bug id, the text of its comments. */
export function commentTexts(db: Database): Map<string, string> {
  const select = `select id, substr(group_concat(text, char(10) order by position), 1, ${LONGEST_DESCRIPTION})
    from comment join bug on key = bug group by bug`;
  return new Map(db.prepare<[], [string, string]>(select).raw().all());
}

/** A stored bug as it reads today, for ranking. */
export function reportLookup(db: Database): (id: string) => Report | undefined {
  const select = db.prepare<[string], Report>(
    `select id, summary, coalesce(description, '') as description, coalesce(product, '') as product,
       coalesce(component, '') as component, coalesce(reporter, '') as reporter, createdAt as filedAt
     from bug where id = ? and summary is not null`,
  );
  return (id) => select.get(id);
}

export function countBugs(db: Database): number {
  return db.prepare<[], number>('select count(*) from bug where summary is not null').pluck().get() ?? 0;
}

/** The newest times at which bugs were filed, and at which anything else happened to them. */
export function newestActivity(db: Database, limit: number): { filings: number[]; edits: number[] } {
  const newest = (time: string, among: string): number[] =>
    db
      .prepare<[number], number>(
        `select ${time} from bug where ${among} and ${time} is not null order by 1 desc limit ?`,
      )
      .pluck()
      .all(limit);
  return { filings: newest('createdAt', BY_INDEX), edits: newest('coalesce(changedAt, resolvedAt)', 'true') };
}

const CHOICE_FIELDS = ['status', 'resolution', 'severity', 'priority', 'milestone'];

/** The values that the newest bugs use in each field that has a fixed list, commonest first. */
export function fieldValues(db: Database, newest: number): Record<string, string[]> {
  const rows = db
    .prepare<[number], Text[]>(
      `select ${CHOICE_FIELDS} from bug where key in (
         select * from (select key from bug where ${BY_INDEX} order by createdAt desc limit ?)
         union all select key from bug where summary is not null and isOpen = 1)`,
    )
    .raw()
    .all(newest);
  const valuesIn = (column: number): string[] =>
    largestFirst(countBy(rows, (row) => row[column])).flatMap(([value]) => value || []);
  return Object.fromEntries(CHOICE_FIELDS.map((field, column) => [field, valuesIn(column)]));
}

export interface HeldBug {
  id: string;
  assignee: string;
  changedAt: number | null;
}

export function openBugs(db: Database): HeldBug[] {
  return db
    .prepare<[], HeldBug>(
      "select id, coalesce(assignee, '') as assignee, coalesce(changedAt, createdAt) as changedAt from bug where isOpen = 1 and summary is not null order by createdAt desc",
    )
    .all();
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
