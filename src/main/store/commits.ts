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

/** By id, for the fixed bugs that commits cite. */
export function assigneesOfCited(db: Database): Map<string, string> {
  const select = `select distinct bug.id, assignee from git_commit, json_each(cites) join bug on bug.id = value
    where outcome = 'fixed' and assignee <> ''`;
  return new Map(db.prepare<[], [string, string]>(select).raw().all());
}
