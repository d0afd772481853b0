import { FIELDS, type StoredBug } from './bug-table';
import type { BugReading } from './readings';
import { RowBatch } from './row-batch';
import type { Database, Statement } from './sqlite';

const BUGS_AT_ONCE = 32;
/** In the order of `BugWriter.put`. */
const COLUMNS = ['key', 'isOpen', 'outcome', 'isPlan', 'isRestricted', 'past', ...FIELDS];

const asJson = (value: object | null | undefined): string | null => (value ? JSON.stringify(value) : null);

/** Puts whole records into the mirror's three tables. New bugs go several at a time, so the last wait for `flush`. */
export class BugWriter {
  private readonly newBugs: RowBatch;
  private readonly changedBugs: RowBatch;
  private readonly comments: RowBatch;
  private readonly changes: RowBatch;
  private readonly deleteEvents: Statement[];
  private waitingIds: string[] = [];
  private waitingStableIds: (string | null)[] = [];

  constructor(db: Database) {
    // A statement that may have to replace a row keeps a journal of its own, which doubles its time.
    this.newBugs = new RowBatch(db, 'insert or fail into bug', COLUMNS);
    this.changedBugs = new RowBatch(db, 'replace into bug', COLUMNS);
    this.comments = new RowBatch(db, 'insert or fail into comment', [
      'bug',
      'position',
      'author',
      'at',
      'isPrivate',
      'text',
    ]);
    this.changes = new RowBatch(db, 'insert or fail into change', [
      'bug',
      'position',
      'at',
      'author',
      'field',
      'removed',
      'added',
      'isObserved',
    ]);
    this.deleteEvents = ['comment', 'change'].map((table) => db.prepare(`delete from ${table} where bug = ?`));
  }

  put({ key, record: bug, past }: StoredBug, { outcome, isPlan }: BugReading, isNew: boolean): void {
    if (!isNew) {
      this.flush();
      for (const statement of this.deleteEvents) statement.run(key);
    }
    // Every field is spelt out, because V8 is several times slower at reading them by a name in a list.
    const { cells } = isNew ? this.newBugs : this.changedBugs;
    cells.push(key, Number(bug.summary !== null && outcome === 'open'), outcome, Number(isPlan));
    cells.push(bug.isRestricted === null ? null : Number(bug.isRestricted), asJson(past), bug.id, bug.summary);
    cells.push(bug.description, bug.product, bug.component, bug.status, bug.resolution, bug.assignee, bug.reporter);
    cells.push(bug.severity, bug.priority, bug.milestone, bug.labels, bug.duplicateOf, bug.createdAt, bug.changedAt);
    cells.push(bug.resolvedAt, bug.type, bug.stableId, bug.goneAs, asJson(bug.coAssignees), asJson(bug.fixedBy));
    cells.push(asJson(bug.cc), asJson(bug.attachments));
    bug.comments.forEach(({ author, at, isPrivate, text }, position) => {
      this.comments.cells.push(key, position, author, at, Number(isPrivate), text);
    });
    bug.changes.forEach(({ at, author, field, removed, added, isObserved }, position) => {
      this.changes.cells.push(key, position, at, author, field, removed, added, isObserved ? 1 : 0);
    });
    this.waitingStableIds.push(bug.stableId);
    // A changed bug may have given up an id, under which the table would still find it.
    if (this.waitingIds.push(bug.id) >= BUGS_AT_ONCE || !isNew) this.flush();
  }

  /** Whether a bug of this id, or this stable id, has yet to reach the table. */
  holdsBack(id: string): boolean {
    return this.waitingIds.includes(id) || this.waitingStableIds.includes(id);
  }

  flush(): void {
    if (this.waitingIds.length === 0) return;
    for (const batch of this.batches) batch.write();
    this.discard();
  }

  /** Forgets the bugs that were put since the last flush. */
  discard(): void {
    for (const batch of this.batches) batch.cells = [];
    [this.waitingIds, this.waitingStableIds] = [[], []];
  }

  private get batches(): RowBatch[] {
    return [this.newBugs, this.changedBugs, this.comments, this.changes];
  }
}
