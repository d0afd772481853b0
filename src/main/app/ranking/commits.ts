import type { Commit } from '../../../shared/history';
import type { CommitAuthor, RawCommit } from '../../../shared/repository';
import { joinAuthors } from '../../history/commit-authors';
import { assignedFixes, storedCommits } from '../../store/commits';
import { getSetting } from '../../store/settings';
import type { Database } from '../../store/sqlite';
import type { Directory } from '../team/directory';

const INSIDERS_COMMENTS = 10;
const CLOSED_BUGS_COMPARED = 20_000;

export function authorsOf(
  db: Database,
  directory: Directory,
  commits: RawCommit[] = storedCommits(db),
): CommitAuthor[] {
  if (commits.length === 0) return [];
  const { nonPeople, personOf } = directory;
  const accounts = [...directory.accounts.values()]
    .filter(({ login }) => !nonPeople.has(login))
    .map(({ login, name, assigned, commented }) => ({
      login,
      name,
      person: personOf(login),
      isInsider: assigned > 0 || commented >= INSIDERS_COMMENTS,
    }));
  const fixes = assignedFixes(db, CLOSED_BUGS_COMPARED).flatMap(({ assignee, ...fix }) => {
    const fixer = directory.personIn(assignee);
    return fixer ? { ...fix, fixer } : [];
  });
  return joinAuthors(commits, accounts, fixes, getSetting(db, 'commitAuthors'));
}

/** The commits since a time by people whom the tracker knows, oldest first. */
export function commitsByPeople(db: Database, directory: Directory, since = Number.NEGATIVE_INFINITY): Commit[] {
  const commits = storedCommits(db);
  const logins = new Map(authorsOf(db, directory, commits).map(({ email, login }) => [email, login]));
  return commits.flatMap(({ at, email, subject, paths, cites }) => {
    const login = logins.get(email);
    return login && at >= since ? { at, author: directory.personOf(login), subject, paths, cites } : [];
  });
}
