import { FOLLOWED_FIELDS, type FollowedField } from '../../shared/bug-state';
import { type Placement, RETURN_REASONS } from '../../shared/lifecycle';
import { RowBatch } from './row-batch';
import { type Database, listIn, prepared } from './sqlite';

export interface PlaceRow extends Placement {
  holder: string | null;
  handedBackBy: string[];
  /** The bug's last known change, observed ones included. */
  changedAt: number | null;
  /** The age of its oldest open question or unapplied decision. */
  waitingSince: number | null;
  /** As `urgencyOf` gives it. */
  urgency: number;
  isDecided: boolean;
  /** The lead has dealt with its holder's absence. */
  isExcused: boolean;
  hasConflict: boolean;
  isDisputed: boolean;
}

const NEWS = ['place', 'reason', 'since', 'changedAt'];
const COLUMNS = [
  ...NEWS,
  'who',
  'until',
  'holder',
  'handedBackBy',
  'waitingSince',
  'urgency',
  'isDecided',
  'isExcused',
  'hasConflict',
  'isDisputed',
] as (keyof PlaceRow)[];

export const HAS_RETURNED = `reason in (${Object.keys(RETURN_REASONS).map((reason) => `'${reason}'`)})`;

const differsIn = (columns: string[]): string =>
  `(${columns}) is not (${columns.map((column) => `excluded.${column}`)})`;

function bound(value: PlaceRow[keyof PlaceRow]): unknown {
  if (Array.isArray(value)) return value.length > 0 ? JSON.stringify(value) : null;
  return typeof value === 'boolean' ? Number(value) : value;
}

/** Saves each bug's place, or with null forgets it. A place that has not changed keeps its revision. */
export function savePlaces(db: Database, revision: number, places: [key: number, row: PlaceRow | null][]): void {
  const batch = new RowBatch(
    db,
    'insert into place',
    ['bug', 'revision', ...COLUMNS],
    `on conflict do update set revision = iif(${differsIn(NEWS)}, excluded.revision, revision),
       ${COLUMNS.map((column) => `${column} = excluded.${column}`)} where ${differsIn(COLUMNS)}`,
  );
  const forgotten: number[] = [];
  for (const [key, row] of places) {
    if (row) batch.cells.push(key, revision, ...COLUMNS.map((column) => bound(row[column])));
    else forgotten.push(key);
  }
  batch.write();
  prepared(db, 'delete from place where bug in (select value from json_each(?))').run(JSON.stringify(forgotten));
}

/** `condition` is on the columns of `place`. */
function idsWhere(db: Database, condition: string, ...values: unknown[]): string[] {
  return db
    .prepare<unknown[], string>(`select id from bug where key in (select bug from place where ${condition})`)
    .pluck()
    .all(...values);
}

export const expiredIds = (db: Database, clock: number): string[] =>
  idsWhere(db, "until <= ? and place = 'waiting'", clock);
export const unappliedIds = (db: Database): string[] => idsWhere(db, 'waitingSince is not null or hasConflict');

/** Every bug that has a place, or should have one. */
export function placeableIds(db: Database): string[] {
  return db
    .prepare<[], string>(
      `select id from bug where isOpen = 1 and summary is not null
       union select id from bug where key in (select bug from place)
       union select subject from entry where topic = 'decision'`,
    )
    .pluck()
    .all();
}

/** The bugs with a place that have been in a component of these names, and have had one of these assignees or a decision. */
export function placedIdsOnceIn(db: Database, components: string[], assignees: string[]): string[] {
  const wasEver = (field: FollowedField, list: string): string => {
    const named = `in (select value from json_each(:${list}))`;
    return `(coalesce(${field}, '') ${named} or exists (select 1 from change
      where change.bug = key and field = '${FOLLOWED_FIELDS[field]}' and removed ${named}))`;
  };
  return db
    .prepare<[object], string>(
      `select id from place cross join bug on key = place.bug where ${wasEver('component', 'components')}
         and (${wasEver('assignee', 'assignees')} or id in (select subject from entry where topic = 'decision'))`,
    )
    .pluck()
    .all({ components: JSON.stringify(components), assignees: JSON.stringify(assignees) });
}

export function countPlaces(db: Database, sinceRevision: number): Record<'returned' | 'conflicts', number> {
  return db
    .prepare(
      `select count(*) filter (where ${HAS_RETURNED} and revision > ?) as returned,
         count(*) filter (where hasConflict or isDisputed) as conflicts from place`,
    )
    .get(sinceRevision) as Record<'returned' | 'conflicts', number>;
}

export function placeLookup(
  db: Database,
): (id: string) => Pick<PlaceRow, 'place' | 'reason' | 'holder' | 'handedBackBy'> | undefined {
  const select = db.prepare<[string], Pick<PlaceRow, 'place' | 'reason' | 'holder'> & { handedBackBy: string | null }>(
    'select place, reason, holder, handedBackBy from place where bug = (select key from bug where id = ?)',
  );
  return (id) => {
    const row = select.get(id);
    return row && { ...row, handedBackBy: listIn<string>(row.handedBackBy) ?? [] };
  };
}

export function duplicateCounter(db: Database): (id: string) => number {
  const count = db.prepare<[string], number>('select count(*) from bug where duplicateOf = ? and +isOpen = 0').pluck();
  return (id) => count.get(id) ?? 0;
}

/** By id, when each bug came to its present place, where that is known. */
export function placedSince(db: Database, ids: string[]): Map<string, number> {
  const select = `select id, since from bug cross join place on place.bug = key
    where id in (select value from json_each(?)) and since is not null`;
  return new Map(db.prepare<[string], [string, number]>(select).raw().all(JSON.stringify(ids)));
}
