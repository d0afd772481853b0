import { resolve } from 'node:path';
import type { ValidInput } from '../../../shared/api';
import { sum } from '../../../shared/collections';
import { messageOf, UserError } from '../../../shared/errors';
import type { RepositoryView } from '../../../shared/repository';
import { isAncestor, MOST_COMMITS, readCommits, resolveRef } from '../../git/read-commits';
import type { JobControl } from '../../jobs/compute';
import { addCommits, clearCommits } from '../../store/commits';
import { noteHistoryChange } from '../../store/history-log';
import { getSetting, setSetting, write } from '../../store/settings';
import type { Project } from '../project';
import { authorsOf } from './commits';

export function repositoryView(project: Project): RepositoryView | null {
  const linked = getSetting(project.db, 'repository');
  if (!linked) return null;
  const authors = authorsOf(project.db, project.directory());
  return {
    path: linked.path,
    ref: linked.ref,
    head: linked.head,
    commits: sum(authors.map(({ commits }) => commits)),
    authors,
  };
}

function changeHistory({ db }: Project, change: () => void): void {
  write(db, () => {
    change();
    noteHistoryChange(db);
  });
}

/** Reads only the new commits, unless the history was rewritten or the repository is another. */
export async function readRepository(
  project: Project,
  input: ValidInput<'startReadingRepository'>,
  { signal, onProgress }: JobControl,
): Promise<{ added: number }> {
  const { db } = project;
  const [path, ref] = [resolve(input.path), input.ref];
  onProgress({ stage: 'Reading commits', fraction: 0 });
  const head = await resolveRef(path, ref, signal);
  const before = getSetting(db, 'repository');
  const linked = { path, ref, head, linkedOn: project.host.dataFolder };
  if (JSON.stringify(before) === JSON.stringify(linked)) return { added: 0 };
  const since = before && (await isAncestor(path, before.head, head)) ? before.head : null;
  const commits = await readCommits(path, head, since, signal);
  changeHistory(project, () => {
    if (!since) clearCommits(db);
    addCommits(db, commits, MOST_COMMITS);
    setSetting(db, 'repository', linked);
  });
  return { added: commits.length };
}

/** A project may come from someone else, so its path is followed only on the computer where the lead gave it. */
export async function followRepository(project: Project, control: JobControl): Promise<void> {
  const linked = getSetting(project.db, 'repository');
  if (linked?.linkedOn !== project.host.dataFolder) return;
  await readRepository(project, linked, control).catch((error) => {
    if (!(error instanceof UserError)) throw error;
    control.onNotice(`${messageOf(error)} The commits that were read before still count.`);
  });
}

export function forgetRepository(project: Project): void {
  changeHistory(project, () => {
    clearCommits(project.db);
    setSetting(project.db, 'repository', null);
  });
}

export function setCommitAuthor(project: Project, { email, login }: ValidInput<'setCommitAuthor'>): void {
  const { db } = project;
  const address = email.toLowerCase();
  if (!repositoryView(project)?.authors.some((author) => author.email === address))
    throw new UserError(`No commit that was read is by ${email}.`);
  const chosen = { ...getSetting(db, 'commitAuthors'), [address]: login && project.directory().resolve(login) };
  changeHistory(project, () => setSetting(db, 'commitAuthors', chosen));
}
