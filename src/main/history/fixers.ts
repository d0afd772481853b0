import type { Outcome } from '../../shared/meaning';
import type { BugFields } from '../../shared/records';

/** The people who fixed a bug: the authors of the pull requests that closed it, or else its assignees. */
export function fixersOf(
  bug: Pick<BugFields, 'assignee' | 'coAssignees' | 'fixedBy'> & { outcome: Outcome },
  { nonPeople, personOf }: { nonPeople: Set<string>; personOf(login: string): string },
): string[] {
  if (bug.outcome !== 'fixed') return [];
  const people = (logins: (string | null)[]): string[] => [
    ...new Set(logins.flatMap((login) => (login && !nonPeople.has(login) ? personOf(login) : []))),
  ];
  const authors = people(bug.fixedBy ?? []);
  return authors.length > 0 ? authors : people([bug.assignee, ...(bug.coAssignees ?? [])]);
}
