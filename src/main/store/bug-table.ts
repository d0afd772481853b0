import type { BugPast } from '../../shared/bug-state';
import type { BugFields, BugRecord, Change, Comment } from '../../shared/records';
import type { BugReading } from './readings';
import type { Database, Statement } from './sqlite';

/** The columns that hold a field unchanged. */
const PLAIN_FIELDS = [
  'id',
  'summary',
  'description',
  'product',
  'component',
  'status',
  'resolution',
  'assignee',
  'reporter',
  'severity',
  'priority',
  'milestone',
  'labels',
  'duplicateOf',
  'createdAt',
  'changedAt',
  'resolvedAt',
  'type',
  'stableId',
  'goneAs',
] as const satisfies (keyof BugFields)[];
/** The columns that hold a field as JSON. */
const LIST_FIELDS = ['coAssignees', 'fixedBy', 'cc', 'attachments'] as const satisfies (keyof BugFields)[];
const FIELDS = [...PLAIN_FIELDS, ...LIST_FIELDS];

type BugRow = Omit<BugFields, 'isRestricted'> & { key: number; isRestricted: number | null; past: string | null };
type ChangeRow = Omit<Change, 'isObserved'> & { isObserved: number };
type CommentRow = Omit<Comment, 'isPrivate'> & { isPrivate: number };

export interface StoredBug {
  key: number;
  record: BugRecord;
  /** Absent until an import has replaced something. */
  past?: BugPast;
}

export function toChange({ isObserved, ...change }: ChangeRow): Change {
  return isObserved ? { ...change, isObserved: true } : change;
}

const COLUMNS = ['key', 'isOpen', 'outcome', 'isPlan', 'isRestricted', 'past', ...FIELDS];
const ROWS_AT_ONCE = 16;
type RowWriter = (cells: unknown[]) => void;

/** Takes a cell for each of `COLUMNS`. Binding is most of the cost, so a column is left out until it has a value. */
function bugWriter(db: Database, verb: string): RowWriter {
  const isUsed = COLUMNS.map(() => false);
  let statement: Statement | undefined;
  return (cells) => {
    const values: unknown[] = [];
    for (let n = 0; n < cells.length; n++) {
      if (cells[n] !== null && !isUsed[n]) [isUsed[n], statement] = [true, undefined];
      if (isUsed[n]) values.push(cells[n]);
    }
    statement ??= db.prepare(
      `${verb} into bug (${COLUMNS.filter((_, n) => isUsed[n])}) values (${values.map(() => '?')})`,
    );
    statement.run(...values);
  };
}

/** Takes the cells of any number of rows, one after another. A statement costs about as much as a row does. */
function rowWriter(db: Database, table: string, width: number): RowWriter {
  const statements: Statement[] = [];
  const row = `(${Array(width).fill('?')})`;
  return (cells) => {
    for (let start = 0; start < cells.length; start += ROWS_AT_ONCE * width) {
      const some = cells.slice(start, start + ROWS_AT_ONCE * width);
      const rows = some.length / width;
      statements[rows] ??= db.prepare(`insert or fail into ${table} values ${Array(rows).fill(row)}`);
      statements[rows].run(...some);
    }
  };
}

/** Whole records in and out of the mirror's three tables. */
export class BugTable {
  private readonly selectBug: Statement<BugRow>;
  private readonly selectId: Statement<string>;
  private readonly selectComments: Statement<CommentRow>;
  private readonly selectChanges: Statement<ChangeRow>;
  private readonly deleteEvents: Statement[];
  private readonly insertBug: RowWriter;
  private readonly replaceBug: RowWriter;
  private readonly insertComments: RowWriter;
  private readonly insertChanges: RowWriter;

  constructor(db: Database) {
    this.selectBug = db.prepare(`select key, isRestricted, past, ${FIELDS} from bug where id = ?`);
    this.selectId = db.prepare<unknown[], string>('select id from bug where stableId = ?').pluck();
    this.selectComments = db.prepare('select author, at, text, isPrivate from comment where bug = ? order by position');
    this.selectChanges = db.prepare(
      'select at, author, field, removed, added, isObserved from change where bug = ? order by position',
    );
    this.deleteEvents = ['comment', 'change'].map((table) => db.prepare(`delete from ${table} where bug = ?`));
    // A statement that may have to replace a row keeps a journal of its own, which doubles its time.
    this.insertBug = bugWriter(db, 'insert or fail');
    this.replaceBug = bugWriter(db, 'replace');
    this.insertComments = rowWriter(db, 'comment', 6);
    this.insertChanges = rowWriter(db, 'change', 8);
  }

  get(id: string): StoredBug | undefined {
    const row = this.selectBug.get(id);
    if (!row) return undefined;
    const { key, isRestricted, past, ...fields } = row;
    for (const field of LIST_FIELDS) fields[field] &&= JSON.parse(String(fields[field]));
    const comments = this.selectComments
      .all(key)
      .map((comment) => ({ ...comment, isPrivate: comment.isPrivate === 1 }));
    const changes = this.selectChanges.all(key).map(toChange);
    return {
      key,
      record: { ...fields, isRestricted: isRestricted === null ? null : isRestricted === 1, comments, changes },
      past: past === null ? undefined : JSON.parse(past),
    };
  }

  getByStableId(stableId: string): StoredBug | undefined {
    const id = this.selectId.get(stableId);
    return id === undefined ? undefined : this.get(id);
  }

  put({ key, record, past }: StoredBug, { outcome, isPlan }: BugReading, isNew: boolean): void {
    if (!isNew) for (const statement of this.deleteEvents) statement.run(key);

    const open = record.summary !== null && outcome === 'open';
    const restricted = record.isRestricted === null ? null : Number(record.isRestricted);
    const cells = [key, Number(open), outcome, Number(isPlan), restricted, past ? JSON.stringify(past) : null];
    for (const field of PLAIN_FIELDS) cells.push(record[field]);
    for (const field of LIST_FIELDS) cells.push(record[field] && JSON.stringify(record[field]));
    (isNew ? this.insertBug : this.replaceBug)(cells);
    const [comments, changes]: unknown[][] = [[], []];
    for (const [position, { author, at, isPrivate, text }] of record.comments.entries())
      comments.push(key, position, author, at, Number(isPrivate), text);
    for (const [position, { at, author, field, removed, added, isObserved }] of record.changes.entries())
      changes.push(key, position, at, author, field, removed, added, isObserved ? 1 : 0);
    this.insertComments(comments);
    this.insertChanges(changes);
  }
}
