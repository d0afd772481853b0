import type { BugPast } from '../../shared/bug-state';
import { UserError } from '../../shared/errors';
import type { MirrorChanges } from '../../shared/imports';
import type { BugRecord } from '../../shared/records';
import { BugTable, type StoredBug } from './bug-table';
import { BugWriter } from './bug-writer';
import { lastBugKey } from './mirror';
import type { BugReading } from './readings';
import { addToIndex, clearIndex, removeFromIndex, tuneIndex } from './search-index';
import { getSetting, setSetting, write } from './settings';
import type { Database } from './sqlite';
import type { StagingArea } from './staging-area';
import { everyBug, Tallies, type Touched, touchedByStage } from './touched';

const precedes = (id: string, other: string): boolean =>
  id.length === other.length ? id < other : id.length < other.length;

/** Each batch makes a segment of the index, and many small ones would have to be merged. */
const INDEX_BATCH_CHARACTERS = 4_000_000;

export interface Replacement {
  earlier: StoredBug;
  later: StoredBug;
}

interface Publishing {
  before(replacements: Iterable<Replacement>): void;
  after(touched: Touched, counts: MirrorChanges): void;
}

/** An import's bugs so far. Nothing reaches the project before `publish`, so a failure or a cancel leaves it as it was. */
export class Stage {
  private readonly scratch: Database;
  private readonly staged: BugTable;
  private readonly writer: BugWriter;
  private readonly mirrored: BugTable | null;
  private readonly baseRevision: number;
  /** Exports mostly go in order, so most ids lie outside this range, and SQLite need not be asked about them. */
  private stagedIds: { lowest: string; highest: string } | null = null;
  private readonly queueIndex: string;
  /** The mirror's last key before this import. */
  readonly baseKey: number;
  private lastKey: number;
  /** A new project's text is indexed as it comes, while another thread parses. Null once an indexed bug has changed. */
  private indexedUpTo: number | null = 0;
  private unindexedCharacters = 0;
  /** The bugs are counted as they come, unless one comes twice or a file is refused. */
  private tallies: Tallies | undefined = new Tallies();
  private readonly replacedKeys = new Set<number>();

  constructor(
    private readonly project: Database,
    private readonly area: StagingArea,
    private readonly read: (record: BugRecord) => BugReading,
  ) {
    this.scratch = area.db;
    // Built at the end, in one sort.
    this.queueIndex = String(this.scratch.prepare("select sql from sqlite_schema where name = 'queue'").pluck().get());
    this.scratch.exec('drop index queue');
    this.staged = new BugTable(this.scratch);
    this.writer = new BugWriter(this.scratch);
    this.baseRevision = getSetting(project, 'mirrorRevision');
    this.lastKey = lastBugKey(project);
    this.baseKey = this.lastKey;
    this.mirrored = this.lastKey > 0 ? new BugTable(project) : null;
    if (this.scratch === project) tuneIndex(project);
  }

  /** The bug as it would stand if the import ended now. */
  get(id: string): StoredBug | undefined {
    const isOutside = !this.stagedIds || precedes(id, this.stagedIds.lowest) || precedes(this.stagedIds.highest, id);
    if (!isOutside && this.writer.holdsBack(id)) this.writer.flush();
    return (isOutside ? undefined : this.staged.get(id)) ?? this.mirrored?.get(id);
  }

  /** As `get`, but also finds a bug that a move has given another id. */
  find({ id, stableId }: BugRecord): StoredBug | undefined {
    const byId = this.get(id);
    if (!stableId || (byId && byId.record.stableId !== stableId)) return byId;
    if (this.writer.holdsBack(stableId)) this.writer.flush();
    return this.staged.getByStableId(stableId) ?? byId ?? this.mirrored?.getByStableId(stableId);
  }

  /** `key` is that of the bug which `get` gave, if it gave one. */
  put(record: BugRecord, key?: number, past?: BugPast): void {
    const { id } = record;
    const reading = this.read(record);
    this.writer.put({ key: key ?? ++this.lastKey, record, past }, reading, key === undefined);
    if (key !== undefined) {
      if (key > this.baseKey || this.replacedKeys.has(key)) this.tallies = undefined;
      this.replacedKeys.add(key);
    }
    this.tallies?.add(key ?? this.lastKey, record, reading.outcome);
    if (this.scratch === this.project) this.indexEarly(record, key);
    this.stagedIds ??= { lowest: id, highest: id };
    if (precedes(id, this.stagedIds.lowest)) this.stagedIds.lowest = id;
    if (precedes(this.stagedIds.highest, id)) this.stagedIds.highest = id;
  }

  /** Keeps all that `work` stages, or nothing if it throws. */
  async atomically<Value>(work: () => Promise<Value>): Promise<Value> {
    const { indexedUpTo } = this;
    this.writer.flush();
    this.scratch.exec('savepoint file');
    try {
      const value = await work();
      this.writer.flush();
      return value;
    } catch (error) {
      this.writer.discard();
      if (this.scratch.inTransaction) this.scratch.exec('rollback to file');
      this.indexedUpTo = indexedUpTo;
      this.tallies = undefined;
      throw error;
    } finally {
      if (this.scratch.inTransaction) this.scratch.exec('release file');
    }
  }

  /** Copies everything into the project in one transaction, which `before` and `after` share. */
  publish({ before, after }: Publishing): MirrorChanges {
    const db = this.project;
    this.writer.flush();
    this.scratch.exec(this.queueIndex);
    return this.area.lend((schema) =>
      write(db, (revision) => {
        if (getSetting(db, 'mirrorRevision') !== this.baseRevision) {
          throw new UserError('Another import changed the project meanwhile; run this one again.');
        }
        const counts = this.countChanges(schema);
        before(this.replacements());
        const touched = this.mirrored
          ? touchedByStage(db, () => this.replaceInMirror(), this.tallies)
          : this.fillMirror(schema);
        setSetting(db, 'mirrorRevision', revision);

        after(touched, counts);
        return counts;
      }),
    );
  }

  private indexEarly({ summary, description }: BugRecord, key: number | undefined): void {
    if (this.indexedUpTo !== null && key !== undefined && key <= this.indexedUpTo) this.indexedUpTo = null;
    this.unindexedCharacters += (summary?.length ?? 0) + (description?.length ?? 0);
    if (this.indexedUpTo === null || this.unindexedCharacters < INDEX_BATCH_CHARACTERS) return;
    this.writer.flush();
    addToIndex(this.project, `main.bug where key > ${this.indexedUpTo}`);
    this.indexedUpTo = this.lastKey;
    this.unindexedCharacters = 0;
  }

  /** Each bug that the mirror holds and the stage will replace. */
  private *replacements(): Generator<Replacement> {
    if (!this.mirrored) return;
    const ids = this.project
      .prepare<[], [string, string]>('select old.id, new.id from stage.bug new cross join main.bug old using (key)')
      .raw()
      .all();
    for (const [oldId, newId] of ids) {
      const [earlier, later] = [this.mirrored.get(oldId), this.staged.get(newId)];
      if (earlier && later) yield { earlier, later };
    }
  }

  private fillMirror(schema: string): Touched {
    const db = this.project;
    // Into an empty table with the same indexes, a plain insert copies whole records without reading them.
    for (const table of schema === 'main' ? [] : ['bug', 'comment', 'change'])
      db.exec(`insert into main.${table} select * from stage.${table}`);
    if (this.indexedUpTo === null) clearIndex(db);
    addToIndex(db, `main.bug where key > ${this.indexedUpTo ?? 0}`);
    return everyBug(db, this.tallies);
  }

  private replaceInMirror(): void {
    const db = this.project;
    const differsFrom = (schema: string): string =>
      `not exists (select 1 from ${schema}.bug other
          where other.key = bug.key and (other.summary, other.description) is (bug.summary, bug.description))`;
    removeFromIndex(db, `main.bug where key in (select key from stage.bug) and ${differsFrom('stage')}`);
    addToIndex(db, `stage.bug where ${differsFrom('main')}`);
    db.exec('replace into main.bug select * from stage.bug');
    for (const table of ['comment', 'change'])
      db.exec(`
        delete from main.${table} where bug in (select key from stage.bug);
        insert into main.${table} select * from stage.${table}`);
  }

  private countChanges(schema: string): MirrorChanges {
    return this.project
      .prepare<[], MirrorChanges>(
        `select count(*) - count(old.summary) as added, count(old.summary) as updated,
           count(*) filter (where old.isOpen and not new.isOpen) as closed,
           count(*) filter (where old.summary is not null and not old.isOpen and new.isOpen) as reopened
         from ${schema}.bug new left join main.bug old on old.key = ${this.mirrored ? 'new.key' : 'null'}
         where new.summary is not null`,
      )
      .get() as MirrorChanges;
  }

  get isEmpty(): boolean {
    this.writer.flush();
    return this.scratch.prepare('select 1 from bug').get() === undefined;
  }

  discard(): void {
    this.area.discard();
  }
}
