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

type BugRow = Omit<BugFields, 'isRestricted'> & { key: number; isRestricted: number | null };
type CommentRow = Omit<Comment, 'isPrivate'> & { isPrivate: number };

export interface StoredBug {
  key: number;
  record: BugRecord;
}

type Writers = Record<'bug' | 'comment' | 'change', Statement>;

function writersOf(db: Database, verb: string): Writers {
  return {
    bug: db.prepare(
      `${verb} into bug (key, isOpen, outcome, isPlan, isRestricted, ${FIELDS}) values (?, ?, ?, ?, ?, ${FIELDS.map(() => '?')})`,
    ),
    comment: db.prepare(`${verb} into comment values (?, ?, ?, ?, ?, ?)`),
    change: db.prepare(`${verb} into change values (?, ?, ?, ?, ?, ?, ?)`),
  };
}

/** Whole records in and out of the mirror's three tables. */
export class BugTable {
  private readonly selectBug: Statement<BugRow>;
  private readonly selectId: Statement<string>;
  private readonly selectComments: Statement<CommentRow>;
  private readonly selectChanges: Statement<Change>;
  private readonly inserting: Writers;
  private readonly replacing: Writers;

  constructor(db: Database) {
    this.selectBug = db.prepare(`select key, isRestricted, ${FIELDS} from bug where id = ?`);
    this.selectId = db.prepare<unknown[], string>('select id from bug where stableId = ?').pluck();
    this.selectComments = db.prepare('select author, at, text, isPrivate from comment where bug = ? order by position');
    this.selectChanges = db.prepare(
      'select at, author, field, removed, added from change where bug = ? order by position',
    );
    // A statement that may have to replace a row keeps a journal of its own, which doubles its time.
    this.inserting = writersOf(db, 'insert or fail');
    this.replacing = writersOf(db, 'replace');
  }

  get(id: string): StoredBug | undefined {
    const row = this.selectBug.get(id);
    if (!row) return undefined;
    const { key, isRestricted, ...fields } = row;
    for (const field of LIST_FIELDS) fields[field] &&= JSON.parse(String(fields[field]));
    const comments = this.selectComments
      .all(key)
      .map((comment) => ({ ...comment, isPrivate: comment.isPrivate === 1 }));
    const changes = this.selectChanges.all(key);
    return {
      key,
      record: { ...fields, isRestricted: isRestricted === null ? null : isRestricted === 1, comments, changes },
    };
  }

  getByStableId(stableId: string): StoredBug | undefined {
    const id = this.selectId.get(stableId);
    return id === undefined ? undefined : this.get(id);
  }

  /** A record's comments and changes only grow, so writing over each position leaves none stale. */
  put({ key, record }: StoredBug, { outcome, isPlan }: BugReading, isNew: boolean): void {
    const write = isNew ? this.inserting : this.replacing;
    const open = record.summary !== null && outcome === 'open';
    const restricted = record.isRestricted === null ? null : Number(record.isRestricted);
    const lists = LIST_FIELDS.map((field) => record[field] && JSON.stringify(record[field]));
    write.bug.run(
      key,
      Number(open),
      outcome,
      Number(isPlan),
      restricted,
      ...PLAIN_FIELDS.map((field) => record[field]),
      ...lists,
    );
    record.comments.forEach(({ author, at, isPrivate, text }, position) => {
      write.comment.run(key, position, author, at, Number(isPrivate), text);
    });
    record.changes.forEach(({ at, author, field, removed, added }, position) => {
      write.change.run(key, position, at, author, field, removed, added);
    });
  }
}
