import type { Report } from '../../shared/history';
import type { MirroredBug } from '../../shared/records';
import { BY_INDEX } from './mirror';
import type { Database } from './sqlite';

/** Models read no further into a description than this, which bounds their memory. */
const LONGEST_DESCRIPTION = 8000;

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
      const [key, id, summary, description, product, component, reporter, ...state] = row;
      const [status, resolution, assignee, createdAt, changedAt, resolvedAt] = state;
      const fields = { status, resolution, assignee, createdAt, changedAt, resolvedAt };
      bugs.set(key, { id, summary, description, product, component, reporter, ...fields, comments: [], changes: [] });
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
