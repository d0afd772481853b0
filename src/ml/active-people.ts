import type { History } from '../shared/history';
import { DAY } from '../shared/time';

/** Someone with no fix, comment or report for this long has left. */
export const GONE_AFTER = 365 * DAY;

export function activePeople({ bugs, now }: History): Set<string> {
  const since = now - GONE_AFTER;
  const active = new Set<string>();
  for (const bug of bugs) {
    if (bug.filedAt > since) active.add(bug.reporter);
    if (bug.fixer !== null && (bug.closedAt ?? now) > since)
      for (const login of [bug.fixer, ...bug.coFixers]) active.add(login);
    for (const { author, at } of bug.comments) if (at > since) active.add(author);
  }
  return active;
}
