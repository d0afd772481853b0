import type { Commit } from './history';

/** A commit as git gives it, before its author is joined to an account. */
export interface RawCommit extends Omit<Commit, 'author'> {
  hash: string;
  email: string;
  name: string;
}

export interface CommitAuthor {
  email: string;
  name: string;
  commits: number;
  /** Null if they are nobody in the tracker. */
  login: string | null;
  how: 'address' | 'name' | 'fixed bugs' | 'you' | null;
}

export interface RepositoryView {
  path: string;
  ref: string;
  head: string;
  commits: number;
  /** The busiest first. */
  authors: CommitAuthor[];
}
