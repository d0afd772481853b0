import { isDeepStrictEqual } from 'node:util';
import type { ValidInput } from '../../../shared/api';
import { UserError } from '../../../shared/errors';
import type { ImportSummary } from '../../../shared/imports';
import { bugzillaAddress, type SyncSource, type SyncState } from '../../../shared/sync';
import type { Task } from '../../../shared/task';
import { MINUTE } from '../../../shared/time';
import { counted } from '../../../shared/wording';
import { getSetting, saveSetting } from '../../store/settings';
import { readBugzillaRest } from '../../trackers/bugzilla/rest';
import { BugzillaClient } from '../../trackers/bugzilla-client';
import { fetchPage, type RestBug, withDetails } from '../../trackers/bugzilla-fetch';
import { describeFailure } from '../../trackers/read-export';
import type { Project } from '../project';
import { Intake } from './intake';

/** What has been fetched is stored this often, so that even a killed sync resumes near where it was. */
const CHECKPOINT_MS = MINUTE;
/** The next pass starts this much earlier than it strictly needs to, for edits still being committed. */
const OVERLAP = 5 * MINUTE;

export function syncName(source: SyncSource | undefined): string {
  return source ? new URL(bugzillaAddress(source.url)).hostname : '';
}

/** Where to start: where the last sync of the same source stopped, or else from nothing. */
function stateFor({ db }: Project, source: SyncSource | undefined): SyncState {
  const last = getSetting(db, 'sync');
  const wanted = source ? { url: bugzillaAddress(source.url), products: source.products.toSorted() } : last;
  if (!wanted) throw new UserError("This project has not synced before; give the Bugzilla's address.");
  const isSame = last?.url === wanted.url && isDeepStrictEqual(last.products, wanted.products);
  return isSame ? last : { ...wanted, since: null, pass: null };
}

export async function takeFetched(intake: Intake, client: BugzillaClient, bugs: RestBug[]): Promise<void> {
  try {
    await intake.take(async (sink) => {
      sink.tracker('bugzilla', client.address);
      for (const bug of bugs) readBugzillaRest(bug, undefined, sink);
    });
  } catch (error) {
    const failure = describeFailure("The server's answer", error);
    throw failure ? new UserError(failure) : error;
  }
}

function combine(earlier: ImportSummary | undefined, later: ImportSummary): ImportSummary {
  const total = { ...later };
  for (const count of ['bugs', 'added', 'updated', 'closed', 'reopened', 'skipped'] as const)
    total[count] += earlier?.[count] ?? 0;
  return total;
}

/** Fetches what changed since the last sync. Whatever stops it, the pages fetched so far are kept. */
export async function syncProject(
  project: Project,
  { source, apiKey }: Omit<ValidInput<'startSync'>, 'into'>,
  task: Task,
): Promise<ImportSummary> {
  // A project file may come from a stranger, so a key goes only where the lead has pointed it.
  if (apiKey && !source)
    throw new UserError("An API key is sent only to an address that you give; add the Bugzilla's address.");
  const state = stateFor(project, source);
  const client = new BugzillaClient(state.url, apiKey, task.signal);
  await task.report({ stage: 'Connecting', fraction: 0 });
  await client.connect();
  const pass = state.pass ?? { afterId: 0, startedAt: client.serverTime ?? Date.now() };
  let summary: ImportSummary | undefined;
  let isComplete = false;

  while (!summary || !isComplete) {
    const intake = new Intake(project);
    const deadline = Date.now() + CHECKPOINT_MS;
    try {
      while (!isComplete && Date.now() < deadline) {
        await task.report({ stage: `${counted((summary?.bugs ?? 0) + intake.bugsRead, 'bug')} so far`, fraction: 0 });
        const bugs = await fetchPage(client, state.products, state.since, pass.afterId);
        isComplete = bugs.length === 0;
        if (!isComplete) await takeFetched(intake, client, await withDetails(client, bugs));
        pass.afterId = Math.max(pass.afterId, ...bugs.map(({ id }) => id));
      }
    } finally {
      try {
        summary = combine(summary, intake.publish());
        if (isComplete) saveSetting(project.db, 'sync', { ...state, since: pass.startedAt - OVERLAP, pass: null });
        else if (intake.hasRecords) saveSetting(project.db, 'sync', { ...state, pass });
      } finally {
        intake.close();
      }
    }
  }
  // Advice on making a better export does not apply.
  return {
    ...summary,
    warnings:
      summary.total === 0
        ? ['The server listed no bugs; check the product names, and whether they need an API key.']
        : [],
  };
}
