import type { MirroredBug } from '../../shared/history';
import type { Outcome } from '../../shared/meaning';
import type { Attachment } from '../../shared/records';
import { BY_INDEX } from './mirror';
import { type Database, listIn, prepared } from './sqlite';

/** Models read no further into a description than this, which bounds their memory. */
const LONGEST_DESCRIPTION = 8000;

const PLACE = "coalesce(product, ''), coalesce(component, ''), coalesce(reporter, '')";

/** A request or an offer shows in the opening of a comment. */
const LONGEST_OPENING = 300;

type Text = string | null;
type Time = number | null;
type Texts = [id: string, summary: string, description: string, product: string, component: string, reporter: string];
// Rows are read as arrays, which is twice as fast as reading objects.
type BugRow = [number, Outcome, Time, Time, Time, ...Texts, ...Text[]];

/** The bugs filed or changed since a time, with as much of their comments and history as tells what became of them. */
export function readMirror(db: Database, since = Number.NEGATIVE_INFINITY): MirroredBug[] {
  const recent = `select key from bug where summary is not null and coalesce(max(createdAt, changedAt), ${since}) >= ${since}`;
  return readBugs(db, (key) => (Number.isFinite(since) ? `${key} in (${recent})` : 'true'), {});
}

export function readMirroredBugs(db: Database, ids: string[]): MirroredBug[] {
  const named = 'select key from bug where id in (select value from json_each(:ids))';
  return readBugs(db, (key) => `${key} in (${named})`, { ids: JSON.stringify(ids) });
}

function bugIn([, outcome, createdAt, changedAt, resolvedAt, ...texts]: BugRow): MirroredBug {
  const [id, summary, description, product, component, reporter, ...rest] = texts;
  const [status, assignee, duplicateOf, type, severity, priority, labels, coAssignees, fixedBy, attachments] = rest;
  return {
    id,
    summary,
    description,
    product,
    component,
    reporter,
    outcome,
    createdAt,
    changedAt,
    resolvedAt,
    status,
    assignee,
    duplicateOf,
    type,
    severity,
    priority,
    labels,
    coAssignees: listIn(coAssignees),
    fixedBy: listIn(fixedBy),
    patches:
      listIn<Attachment>(attachments)?.flatMap(({ isPatch, author, at }) =>
        isPatch && author && at ? { author, at } : [],
      ) ?? [],
    comments: [],
    changes: [],
  };
}

function readBugs(db: Database, wanted: (key: string) => string, parameters: object): MirroredBug[] {
  const bugs = new Map<number, MirroredBug>();
  const rows = db.prepare<[object], BugRow>(
    `select key, outcome, createdAt, changedAt, resolvedAt,
       id, summary, coalesce(substr(description, 1, ${LONGEST_DESCRIPTION}), ''), ${PLACE},
       status, assignee, duplicateOf, type, severity, priority, labels, coAssignees, fixedBy, attachments
     from bug where summary is not null and ${wanted('key')}`,
  );
  const comments = db.prepare<[object], [number, string, number, string]>(
    `select bug, author, at, substr(text, 1, ${LONGEST_OPENING}) from comment
     where author <> '' and at is not null and ${wanted('bug')} order by bug, position`,
  );
  const changes = db.prepare<[object], [number, number, Text, string, string, string]>(
    `select bug, at, author, field, removed, added from change
     where field in ('summary', 'product', 'component', 'resolution', 'assigned_to', 'severity', 'keywords')
       and ${wanted('bug')} order by bug, position`,
  );
  db.transaction(() => {
    for (const row of rows.raw().iterate(parameters)) bugs.set(row[0], bugIn(row));
    for (const [key, author, at, opening] of comments.raw().iterate(parameters))
      bugs.get(key)?.comments.push({ author, at, opening });
    for (const [key, at, author, field, removed, added] of changes.raw().iterate(parameters)) {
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

/** What a lead is told of each of these bugs when an answer cites it. */
export function citationsIn(db: Database, ids: string[]): { summary: string; resolution: string | null }[] {
  return prepared<{ summary: string; resolution: string | null }>(
    db,
    `select coalesce(summary, '') as summary, iif(isOpen, null, coalesce(nullif(resolution, ''), status, 'closed')) as resolution
       from json_each(?) as asked left join bug on bug.id = asked.value order by asked.key`,
  ).all(JSON.stringify(ids));
}

export function hasFixedBug(db: Database): boolean {
  return db.prepare("select 1 from bug where outcome = 'fixed' and summary is not null").get() !== undefined;
}
