import { UserError } from '../../shared/errors';
import { counted } from '../../shared/wording';
import type { Commands, Session } from './session';

const AUTHORS_SHOWN = 30;

interface Flags {
  ref?: string;
  author?: string;
  is?: string;
  nobody?: true;
  forget?: true;
}

async function repo({ app, follow, print }: Session, path: string | undefined, flags: Flags): Promise<void> {
  const { ref, author, is, nobody, forget } = flags;
  if (Boolean(author) !== Boolean(is ?? nobody)) throw new UserError('Give --author with either --is or --nobody.');
  if (ref && !path) throw new UserError("Give --ref with the repository's path.");
  if (forget) await app.call('forgetRepository', {});
  const { added } = path
    ? await follow('repository', await app.call('startReadingRepository', { path, ref }))
    : { added: 0 };
  if (author) await app.call('setCommitAuthor', { email: author, login: is ?? null });
  const repository = await app.call('repository', {});
  print({ added, ...repository }, () => {
    if (!repository) return 'This project has no repository.';
    const lines = repository.authors
      .slice(0, AUTHORS_SHOWN)
      .map(
        ({ commits, name, email, login, how }) =>
          `${String(commits).padStart(6)}  ${name} <${email}>: ${login ?? 'nobody in the tracker'}${how ? ` (by ${how})` : ''}`,
      );
    return [
      `${counted(repository.commits, 'commit')} from ${repository.path}, ${added} of them new. The busiest authors:`,
      ...lines,
    ].join('\n');
  });
}

export function addRepositoryCommand(commands: Commands): void {
  commands
    .add('repo [path]', 'read a local git repository, and list who its authors are in the tracker', repo)
    .option('--ref <ref>', 'read up to this branch or commit (default: HEAD)')
    .option('--author <email>', 'correct who this author is, with --is or --nobody')
    .option('--is <login>', 'their login in the tracker')
    .option('--nobody', 'they have no account')
    .option('--forget', 'remove the commits from the project');
}
