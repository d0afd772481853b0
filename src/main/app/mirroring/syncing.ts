import type { ValidInput } from '../../../shared/api';
import { UserError } from '../../../shared/errors';
import type { ImportSummary } from '../../../shared/imports';
import type { Task } from '../../../shared/task';
import { getSetting } from '../../store/settings';
import type { Project } from '../project';
import { confirmAddress, isConfirmed } from './confirmed-addresses';
import { type Located, openTracker } from './connecting';
import { SyncRun } from './sync-run';
import { stateFor } from './sync-state';

const NOTHING_LISTED = 'The server listed no bugs; check the product names, and whether they need an API key.';

/** The products to fetch: those asked for, or else those that the address names. */
function productsFor(project: Project, asked: string[], { tracker, address, products: named }: Located): string[] {
  const last = getSetting(project.db, 'sync');
  // A bug that was followed into another product does not bring that product in.
  const held =
    last?.url === address ? last.products : project.directory().components.flatMap(({ product }) => product || []);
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
  const last = getSetting(project.db, 'sync');
  const source = given ?? last;
  if (!source) throw new UserError("This project has not synced before; give the tracker's address.");
  if (secrets.apiKey && !given && !isConfirmed(project, source.url))
    throw new UserError("An API key is sent only to an address that you give; add the tracker's address, this once.");
  const located = await openTracker(project, { url: source.url, ...secrets }, task);
  if (given && located.connection.account) confirmAddress(project, located.address);
  const years = source.years === undefined && last?.url === located.address ? last.years : (source.years ?? null);
  const state = stateFor(
    { url: located.address, products: productsFor(project, source.products, located), years },
    last,
  );

  const sync = new SyncRun(project, located, task, onStored);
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
