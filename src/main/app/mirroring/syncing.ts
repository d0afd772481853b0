import type { ValidInput } from '../../../shared/api';
import { UserError } from '../../../shared/errors';
import type { ImportSummary } from '../../../shared/imports';
import type { SyncSource, SyncState } from '../../../shared/sync';
import type { Task } from '../../../shared/task';
import { MINUTE } from '../../../shared/time';
import { counted } from '../../../shared/wording';
import { sampleIds } from '../../store/mirror';
import { type OpenBug, openBugsToCheck } from '../../store/open-bugs';
import { getSetting, saveSetting } from '../../store/settings';
import { describeFailure } from '../../trackers/read-export';
import { type Connection, type Feed, unlessRefused } from '../../trackers/tracker';
import type { Project } from '../project';
import { type Located, openTracker, siteName } from './connecting';
import { Intake } from './intake';
import { recheck } from './rechecking';
import { afterPass, horizonOf, passFor, stateFor } from './sync-state';

/** What has been fetched is stored this often: soon at first, so that triage can start, and in case the sync is killed. */
const CHECKPOINT = { first: MINUTE / 6, later: MINUTE, mostFeeds: 50 };
const NOTHING_LISTED = 'The server listed no bugs; check the product names, and whether they need an API key.';

/** Something fetched, and the sync's state once it is stored. */
interface Batch {
  feed?: Feed;
  bugs?: number;
  state?: SyncState;
}

export function syncName(source: SyncSource | undefined): string {
  const name = source && (source.products.length === 1 ? source.products[0] : siteName(source.url));
  return name?.replace(/[^\p{L}\p{N}._ -]/gu, '') ?? '';
}

function combine(earlier: ImportSummary | undefined, later: ImportSummary): ImportSummary {
  const total = { ...later, warnings: [...new Set([...(earlier?.warnings ?? []), ...later.warnings])] };
  for (const count of ['bugs', 'added', 'updated', 'closed', 'reopened', 'skipped'] as const)
    total[count] += earlier?.[count] ?? 0;
  return total;
}

/** One run of a sync. The project is locked only while a checkpoint is stored, so the lead can decide and send meanwhile. */
class Sync {
  summary: ImportSummary | undefined;
  private waiting: Batch[] = [];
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

  /** Stores what has been fetched, as far as it can be read. */
  async store(): Promise<void> {
    const { tracker, connection } = this.located;
    if (this.waiting.length === 0) return;
    const intake = new Intake(this.project);
    let reached: SyncState | undefined;
    try {
      for (const { feed, state } of this.waiting.splice(0)) {
        await intake.take(async (sink) => {
          feed?.(sink);
          sink.tracker(tracker.kind, connection.address);
        });
        reached = state ?? reached;
      }
    } catch (error) {
      const failure = describeFailure("The server's answer", error);
      throw failure ? new UserError(failure) : error;
    } finally {
      try {
        this.summary = combine(this.summary, intake.publish(this.summary ? 'later part' : 'import'));
        if (reached && this.summary.total > 0) saveSetting(this.project.db, 'sync', reached);
      } finally {
        intake.close();
      }
    }
    this.deadline = Date.now() + CHECKPOINT.later;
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

/** The products to fetch: those asked for, or else those that the address names. */
function productsFor(project: Project, asked: string[], { tracker, products: named }: Located): string[] {
  const held = project.directory().components.flatMap(({ product }) => product || []);
  return [...new Set(tracker.productsToSync(asked.length > 0 ? asked : named, held))].sort();
}

/**
 * Fetches what changed since the last sync. Whatever stops it, the pages fetched so far are kept.
 * `onStored` hears of each part that is stored before the end.
 */
export async function syncProject(
  project: Project,
  { source: given, ...secrets }: Omit<ValidInput<'startSync'>, 'into'>,
  task: Task,
  onStored: () => void,
): Promise<ImportSummary> {
  // A project file may come from a stranger, so a key goes only where the lead has pointed it.
  if (secrets.apiKey && !given)
    throw new UserError("An API key is sent only to an address that you give; add the tracker's address.");
  const last = getSetting(project.db, 'sync');
  const source = given ?? last;
  if (!source) throw new UserError("This project has not synced before; give the tracker's address.");
  const located = await openTracker(project, { url: source.url, ...secrets }, task);
  const years = source.years === undefined && last?.url === located.address ? last.years : (source.years ?? null);
  const state = stateFor(
    { url: located.address, products: productsFor(project, source.products, located), years },
    last,
  );

  const sync = new Sync(project, located, task, onStored);
  try {
    await sync.run(state, last?.url !== state.url);
  } catch (error) {
    await sync.store();
    if (sync.summary?.total) onStored();
    throw error;
  }
  const summary = sync.summary as ImportSummary;
  return summary.total === 0 ? { ...summary, warnings: [NOTHING_LISTED] } : summary;
}
