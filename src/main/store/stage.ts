import { UserError } from '../../shared/errors';
import type { MirrorChanges } from '../../shared/imports';
import type { BugRecord } from '../../shared/records';
import { BugTable, type StoredBug } from './bug-table';
import type { BugReading } from './readings';
import { getSetting, setSetting, write } from './settings';
import type { Database } from './sqlite';
import type { StagingArea } from './staging-area';
import { type Touched, touchedByStage } from './touched';

const precedes = (id: string, other: string): boolean =>
  id.length === other.length ? id < other : id.length < other.length;

/** An import's bugs so far. Nothing reaches the project before `publish`, so a failure or a cancel leaves it as it was. */
export class Stage {
  private readonly scratch: Database;
  private readonly staged: BugTable;
  private readonly mirrored: BugTable | null;
  private readonly baseRevision: number;
  /** Exports mostly go in order, so most ids lie outside this range, and SQLite need not be asked about them. */
  private stagedIds: { lowest: string; highest: string } | null = null;
  private readonly queueIndex: string;
  private lastKey: number;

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
    this.baseRevision = getSetting(project, 'mirrorRevision');
    this.lastKey = project.prepare<[], number>('select coalesce(max(key), 0) from bug').pluck().get() ?? 0;
    this.mirrored = this.lastKey > 0 ? new BugTable(project) : null;
  }

  /** The bug as it would stand if the import ended now. */
  get(id: string): StoredBug | undefined {
    const isOutside = !this.stagedIds || precedes(id, this.stagedIds.lowest) || precedes(this.stagedIds.highest, id);
    return (isOutside ? undefined : this.staged.get(id)) ?? this.mirrored?.get(id);
  }

  /** As `get`, but also finds a bug that a move has given another id. */
  find({ id, stableId }: BugRecord): StoredBug | undefined {
    const byId = this.get(id);
    if (!stableId || (byId && byId.record.stableId !== stableId)) return byId;
    return this.staged.getByStableId(stableId) ?? byId ?? this.mirrored?.getByStableId(stableId);
  }

  /** `key` is that of the bug which `get` gave, if it gave one. */
  put(record: BugRecord, key?: number): void {
    const { id } = record;
    this.staged.put({ key: key ?? ++this.lastKey, record }, this.read(record), key === undefined);
    this.stagedIds ??= { lowest: id, highest: id };
    if (precedes(id, this.stagedIds.lowest)) this.stagedIds.lowest = id;
    if (precedes(this.stagedIds.highest, id)) this.stagedIds.highest = id;
  }

  /** Keeps all that `work` stages, or nothing if it throws. */
  async atomically<Value>(work: () => Promise<Value>): Promise<Value> {
    this.scratch.exec('savepoint file');
    try {
      return await work();
    } catch (error) {
      if (this.scratch.inTransaction) this.scratch.exec('rollback to file');
      throw error;
    } finally {
      if (this.scratch.inTransaction) this.scratch.exec('release file');
    }
  }

  /** Copies everything into the project in one transaction, which `finish` shares. */
  publish(finish: (touched: Touched) => void): MirrorChanges {
    const db = this.project;
    this.scratch.exec(this.queueIndex);
    return this.area.lend((schema) =>
      write(db, (revision) => {
        if (getSetting(db, 'mirrorRevision') !== this.baseRevision) {
          throw new UserError('Another import changed the project meanwhile; run this one again.');
        }
        const counts = this.countChanges(schema);
        const touched = this.mirrored && touchedByStage(db);
        // Into an empty table with the same indexes, a plain insert copies whole records without reading them.
        const verb = this.mirrored ? 'replace' : 'insert';
        for (const table of schema === 'main' ? [] : ['bug', 'comment', 'change'])
          db.exec(`${verb} into main.${table} select * from stage.${table}`);
        db.exec(`
          insert into main.bug_text (bug_text, rank) values ('hashsize', 32000000);
          ${verb} into main.bug_text (rowid, summary, description)
            select key, summary, description from ${schema}.bug where summary is not null;
        `);
        setSetting(db, 'mirrorRevision', revision);
        setSetting(db, 'historyRevision', revision);
        finish(touched);
        return counts;
      }),
    );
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
    return this.scratch.prepare('select 1 from bug').get() === undefined;
  }

  discard(): void {
    this.area.discard();
  }
}
