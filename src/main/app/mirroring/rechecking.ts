import { counted } from '../../../shared/wording';
import type { OpenBug } from '../../store/open-bugs';
import { recordOf } from '../../trackers/reader';
import { BugGone, type Connection, type Feed } from '../../trackers/tracker';

/** Stored times may have lost their fractions of a second. */
const PRECISION_MS = 1000;

/** Stores that the tracker no longer gives the bug. */
function markGone(bug: OpenBug, reason: BugGone['reason'], connection: Connection): Feed {
  const isHidden = reason === 'hidden or deleted';
  // An export that does not mark restricted bugs may hold some that strangers never could see.
  const mayBeAsBefore = isHidden && bug.isRestricted === null && !connection.account;
  return (sink) =>
    sink.record(recordOf({ id: bug.id, isRestricted: isHidden || null, goneAs: mayBeAsBefore ? null : reason }));
}

async function reread(bug: OpenBug, connection: Connection): Promise<Feed[]> {
  try {
    const { id, feed } = await connection.fetch(bug.id);
    // It came under another id, and nothing stored tells that the two are one.
    return id === bug.id || bug.stableId ? [feed] : [feed, markGone(bug, 'transferred', connection)];
  } catch (error) {
    if (error instanceof BugGone) return [markGone(bug, error.reason, connection)];
    throw error;
  }
}

/**
 * A list of changes leaves out the bugs that were moved away, transferred, deleted or hidden, and may lag.
 * So each open bug is looked for, and read by itself if it is missing or has changed after `horizon`.
 */
export async function* recheck(connection: Connection, bugs: OpenBug[], horizon: number | null): AsyncIterable<Feed> {
  if (bugs.length === 0) return;
  const times = await connection.lastChanges(bugs.map(({ id }) => id));
  let unseen = 0;
  for (const bug of bugs) {
    const time = times.get(bug.id);
    if (time === undefined && bug.isRestricted) unseen++;
    else if (time === undefined || time >= Math.max(bug.changedAt ?? time, horizon ?? 0) + PRECISION_MS)
      yield* await reread(bug, connection);
  }
  const warning = `The tracker did not show ${counted(unseen, 'restricted bug')}, which may be out of date; sync with a key that can see them.`;
  if (unseen > 0) yield (sink) => sink.warn(warning);
}
