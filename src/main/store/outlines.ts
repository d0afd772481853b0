import { FOLLOWED, FOLLOWED_FIELDS } from '../../shared/bug-state';
import type { BugRecord, Change } from '../../shared/records';
import { toChange } from './bug-table';
import type { Database } from './sqlite';

const COLUMNS = ['id', ...FOLLOWED, 'labels', 'type', 'goneAs', 'createdAt', 'changedAt', 'resolvedAt'];

/** What an outline leaves unread. */
const BLANKS = {
  summary: '',
  description: null,
  reporter: null,

  isRestricted: null,
  stableId: null,

  coAssignees: null,
  fixedBy: null,
  cc: null,
  attachments: null,
  comments: [],
};

/** The followed fields and their history, without any text: enough to place a bug that has no decisions. */
export function outlines(db: Database, ids: string[]): { key: number; isOpen: boolean; record: BugRecord }[] {
  const rows = db
    .prepare<[string], unknown[]>(
      `select bug.key, isOpen, exists (select 1 from change where change.bug = bug.key), ${COLUMNS.map((column) => `bug.${column}`)}
       from json_each(?) wanted cross join bug on bug.id = wanted.value`,
    )
    .raw()
    .all(JSON.stringify(ids));
  const selectChanges = db.prepare<[unknown], Omit<Change, 'isObserved'> & { isObserved: number }>(
    `select at, author, field, removed, added, isObserved from change
     where bug = ? and field in (${Object.values(FOLLOWED_FIELDS).map((field) => `'${field}'`)}) order by position`,
  );
  return rows.map(([key, isOpen, hasChanges, ...values]) => {
    const changes = hasChanges ? selectChanges.all(key).map(toChange) : [];
    const record: Record<string, unknown> = { ...BLANKS, changes };
    for (const [n, column] of COLUMNS.entries()) record[column] = values[n];
    return { key: Number(key), isOpen: isOpen === 1, record: record as unknown as BugRecord };
  });
}
