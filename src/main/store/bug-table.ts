import type { BugPast } from '../../shared/bug-state';
import type { BugFields, BugRecord, Change, Comment } from '../../shared/records';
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
export const FIELDS = [...PLAIN_FIELDS, ...LIST_FIELDS];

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

/** Reads whole records from the mirror's three tables. */
export class BugTable {
  private readonly selectBug: Statement<BugRow>;
  private readonly selectId: Statement<string>;
  private readonly selectComments: Statement<CommentRow>;
  private readonly selectChanges: Statement<ChangeRow>;

  constructor(db: Database) {
    this.selectBug = db.prepare(`select key, isRestricted, past, ${FIELDS} from bug where id = ?`);
    this.selectId = db.prepare<unknown[], string>('select id from bug where stableId = ?').pluck();
    this.selectComments = db.prepare('select author, at, text, isPrivate from comment where bug = ? order by position');
    this.selectChanges = db.prepare(
      'select at, author, field, removed, added, isObserved from change where bug = ? order by position',
    );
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
}
