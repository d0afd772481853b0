import { FOLLOWED, FOLLOWED_FIELDS } from '../../shared/bug-state';
import type { BugRecord, Change } from '../../shared/records';
import { toChange } from './bug-table';
import type { Database } from './sqlite';

type Text = string | null;
type Time = number | null;
type Followed = [Text, Text, Text, Text, Text, Text, Text, Text, Text];
type Row = [
  key: number,
  isOpen: number,
  hasChanges: number,
  id: string,
  Time,
  Time,
  Time,
  Text,
  Text,
  Text,
  ...Followed,
];

// Every field is spelt out, because V8 is several times slower at objects that are built key by key.
function outlineIn(row: Row, changes: Change[]): BugRecord {
  const [, , , id, createdAt, changedAt, resolvedAt, labels, type, goneAs, ...followed] = row;
  const [status, resolution, duplicateOf, assignee, product, component, priority, severity, milestone] = followed;
  return {
    id,
    summary: '',
    description: null,
    product,
    component,
    status,
    resolution,
    assignee,
    reporter: null,
    severity,
    priority,
    milestone,
    labels,
    duplicateOf,
    createdAt,
    changedAt,
    resolvedAt,
    isRestricted: null,
    type,
    stableId: null,
    goneAs,
    coAssignees: null,
    fixedBy: null,
    cc: null,
    attachments: null,
    comments: [],
    changes,
  };
}

/** The followed fields and their history, without any text: enough to place a bug that has no decisions. */
export function outlines(db: Database, ids: string[]): { key: number; isOpen: boolean; record: BugRecord }[] {
  const rows = db
    .prepare<[string], Row>(
      `select bug.key, isOpen, exists (select 1 from change where change.bug = bug.key), bug.id,
         createdAt, changedAt, resolvedAt, labels, bug.type, goneAs, ${FOLLOWED}
       from json_each(?) wanted cross join bug on bug.id = wanted.value`,
    )
    .raw()
    .all(JSON.stringify(ids));
  const selectChanges = db.prepare<[unknown], Omit<Change, 'isObserved'> & { isObserved: number }>(
    `select at, author, field, removed, added, isObserved from change
     where bug = ? and field in (${Object.values(FOLLOWED_FIELDS).map((field) => `'${field}'`)}) order by position`,
  );
  return rows.map((row) => {
    const [key, isOpen, hasChanges] = row;
    return {
      key,
      isOpen: isOpen === 1,
      record: outlineIn(row, hasChanges ? selectChanges.all(key).map(toChange) : []),
    };
  });
}
