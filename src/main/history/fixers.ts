import type { Outcome } from '../../shared/meaning';
import type { BugFields } from '../../shared/records';

/** The main login of the person behind an account; null for a blank, a placeholder or a bot. */
export type PersonIn = (login: string | null | undefined) => string | null;

/** The people who fixed a bug: the authors of the pull requests that closed it, or else its assignees. */
export function fixersOf(
  bug: Pick<BugFields, 'assignee' | 'coAssignees' | 'fixedBy'> & { outcome: Outcome },
  personIn: PersonIn,
): string[] {
  if (bug.outcome !== 'fixed') return [];
  const people = (logins: (string | null)[]): string[] => [
    ...new Set(logins.map(personIn).filter((person) => person !== null)),
  ];
  const authors = people(bug.fixedBy ?? []);
  return authors.length > 0 ? authors : people([bug.assignee, ...(bug.coAssignees ?? [])]);
}
