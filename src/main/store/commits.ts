import type { RawCommit } from '../../shared/repository';
import type { Database } from './sqlite';

export function clearCommits(db: Database): void {
  db.exec('delete from git_commit');
}

/** Takes them newest first, as git lists them, and keeps only the newest `most`. */
export function addCommits(db: Database, commits: RawCommit[], most: number): void {
  const insert = db.prepare(
    'insert or replace into git_commit values (:hash, :at, :email, :name, :subject, :paths, :cites)',
  );
  for (const commit of commits.toReversed())
    insert.run({ ...commit, paths: JSON.stringify(commit.paths), cites: JSON.stringify(commit.cites) });
  db.prepare(
    'delete from git_commit where hash in (select hash from git_commit order by at desc, rowid desc limit -1 offset ?)',
  ).run(most);
}

/** Oldest first. A rebase dates many commits alike, and those keep git's order. */
export function storedCommits(db: Database): RawCommit[] {
  return db
    .prepare<[], Omit<RawCommit, 'paths' | 'cites'> & { paths: string; cites: string }>(
      'select * from git_commit order by at, rowid',
    )
    .all()
    .map((row) => ({ ...row, paths: JSON.parse(row.paths), cites: JSON.parse(row.cites) }));
}

type AssignedFix = { id: string; assignee: string; resolvedAt: number | null };

/** The fixes with an assignee, among the bugs that commits cite and the newest closed ones. */
export function assignedFixes(db: Database, newest: number): AssignedFix[] {
  return db
    .prepare<[number], AssignedFix>(
      `select id, assignee, resolvedAt from bug where outcome = 'fixed' and assignee <> '' and key in (
         select bug.key from git_commit, json_each(cites) join bug on bug.id = value
         union select * from (select key from bug where summary is not null and isOpen = 0 order by createdAt desc limit ?))`,
    )
    .all(newest);
}
