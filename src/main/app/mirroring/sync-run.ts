import { UserError } from '../../../shared/errors';
import type { ImportSummary } from '../../../shared/imports';
import type { BugRecord } from '../../../shared/records';
import type { SyncState } from '../../../shared/sync';
import { type Task, yielding } from '../../../shared/task';
import { MINUTE } from '../../../shared/time';
import { counted } from '../../../shared/wording';
import { sampleIds } from '../../store/mirror';
import { changedSince, type OpenBug, openBugsToCheck } from '../../store/open-bugs';
import { getSetting, saveSetting } from '../../store/settings';
import { describeFailure } from '../../trackers/read-export';
import type { Sink } from '../../trackers/reader';
import { type Connection, type Feed, unlessRefused } from '../../trackers/tracker';
import type { Project } from '../project';
import { withProjectLock } from '../project-lock';
import type { Located } from './connecting';
import { Intake } from './intake';
import { recheck } from './rechecking';
import { afterPass, horizonOf, passFor } from './sync-state';

/** What has been fetched is stored this often: soon at first, so that triage can start, and in case the sync is killed. */
const CHECKPOINT = { first: MINUTE / 6, later: MINUTE, mostFeeds: 50 };

/** Something fetched, and the sync's state once it is stored. */
interface Batch {
  feed?: Feed;
  bugs?: number;
  state?: SyncState;
}

function combine(earlier: ImportSummary | undefined, later: ImportSummary): ImportSummary {
  const total = { ...later, warnings: [...new Set([...(earlier?.warnings ?? []), ...later.warnings])] };
  for (const count of ['bugs', 'added', 'updated', 'closed', 'reopened', 'skipped'] as const)
    total[count] += earlier?.[count] ?? 0;
  return total;
}

/** One run of a sync. The project is locked only while a checkpoint is stored, so the lead can decide and send meanwhile. */
export class SyncRun {
  summary: ImportSummary | undefined;
  private waiting: Batch[] = [];
  /** Names the import that this sync's parts make up, once one has changed anything. */
  private importTime: number | undefined;
  private bugsFetched = 0;
  private deadline = Date.now() + CHECKPOINT.first;

  constructor(
    private readonly project: Project,
    private readonly located: Located & { connection: Connection },
    private readonly task: Task,
    private readonly onStored: () => void,
  ) {}

  async run(state: SyncState, isFirst: boolean): Promise<void> {
    const { connection } = this.located;
    const { db } = this.project;
    const isWatched = ({ id, product }: OpenBug): boolean => isInScope(product) || state.strays.includes(id);
    const isInScope = (product: string | null): boolean =>
      state.products.length === 0 || state.products.some((each) => each.toLowerCase() === product?.toLowerCase());
    const watched = new Set(
      openBugsToCheck(db)
        .filter(isWatched)
        .map(({ id }) => id),
    );
    const stillOpen = (): OpenBug[] => openBugsToCheck(db).filter(({ id }) => watched.has(id));
    // The newest bugs may all be new here, and only a shared bug shows that an export's tracker has moved.
    for (const id of isFirst && connection.address !== getSetting(db, 'trackerUrl') ? sampleIds(db, 1) : [])
      await this.add({ feed: (await unlessRefused(connection.fetch(id)))?.feed });

    const pass = passFor(state, connection);
    for await (const { position, ...page } of connection.pages(
      { products: state.products, since: pass.since },
      pass.position,
    ))
      await this.add({ ...page, state: { ...state, pass: { ...pass, position } } });
    const done = afterPass(state, pass);
    this.waiting.push({ state: done });
    await this.store();

    for await (const feed of recheck(connection, stillOpen(), horizonOf(state, connection))) await this.add({ feed });
    await this.store();
    const strays = stillOpen().flatMap(({ id, product }) => (isInScope(product) ? [] : id));
    if (strays.join() !== done.strays.join()) saveSetting(db, 'sync', { ...done, strays });
  }

  /** Stores what has been fetched, as far as it can be read. Not even a cancel stops that. */
  async store(): Promise<void> {
    const { host, path } = this.project;
    if (this.waiting.length > 0) await withProjectLock(host.dataFolder, path, yielding(), () => this.storeAlone());
    this.deadline = Date.now() + CHECKPOINT.later;
  }

  private async storeAlone(): Promise<void> {
    const { db } = this.project;
    const batches = this.waiting.splice(0);
    const lastImportTime = (): number | undefined => getSetting(db, 'lastImport')?.at;
    const before = lastImportTime();
    // Going on would leave a gap where the earlier parts were.
    if (this.importTime !== undefined && before !== this.importTime)
      throw new UserError('The sync was taken back, and has stopped.');
    const newer = changedSince(db, this.located.connection.serverTime);
    const intake = new Intake(this.project);
    let reached: SyncState | undefined;
    try {
      for (const { feed, state } of batches) {
        await intake.take(async (sink) => this.feed(feed, sink, newer));
        reached = state ?? reached;
      }
    } catch (error) {
      const failure = describeFailure("The server's answer", error);
      throw failure ? new UserError(failure) : error;
    } finally {
      try {
        this.summary = combine(this.summary, intake.publish(this.importTime === undefined ? 'import' : 'later part'));
        if (lastImportTime() !== before) this.importTime = lastImportTime();
        if (reached && this.summary.total > 0) saveSetting(db, 'sync', reached);
      } finally {
        intake.close();
      }
    }
  }

  /** Leaves out a bug that a send has changed since it was fetched. */
  private feed(feed: Feed | undefined, sink: Sink, newer: Map<string, number>): void {
    const { tracker, connection } = this.located;
    const isStale = ({ id, changedAt }: BugRecord): boolean => changedAt !== null && (newer.get(id) ?? 0) > changedAt;
    feed?.({ ...sink, record: (record) => isStale(record) || sink.record(record) });
    sink.tracker(tracker.kind, connection.address);
  }

  private async add(fetched: Batch): Promise<void> {
    this.waiting.push(fetched);
    this.bugsFetched += fetched.bugs ?? 0;
    await this.task.report({ stage: `${counted(this.bugsFetched, 'bug')} so far`, fraction: 0 });
    if (Date.now() < this.deadline && this.waiting.length < CHECKPOINT.mostFeeds) return;
    await this.store();
    this.onStored();
  }
}
