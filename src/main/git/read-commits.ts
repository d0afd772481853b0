// Reads a local repository through `git`, which is told to run nothing that the repository configures.
import { execFile } from 'node:child_process';
import { promisify } from 'node:util';
import { UserError } from '../../shared/errors';
import type { RawCommit } from '../../shared/repository';

/** Older commits say little of today's team. */
export const MOST_COMMITS = 40_000;
/** A commit to more files than this is a sweep, which says nothing of who knows each. */
const MOST_PATHS = 30;
const LONGEST_SUBJECT = 200;
const CITATION =
  /\b([A-Z][A-Z\d]+-\d{1,8})\b|(?:\b(?:bug|issue|b[xz]c?)s?(?:\.cgi\?id)?[ /#:=]{0,3}|(?<![\w/])#)(\d{1,8})\b/gi;

/** Without these, reading could start a file monitor, a signature checker, a diff driver, or a partial clone's fetch. */
const SAFE = ['--no-pager', '--no-optional-locks', '-c', 'core.fsmonitor=false', '-c', 'protocol.allow=never'];
const PLAIN = [
  '--no-show-signature',
  '--no-ext-diff',
  '--no-textconv',
  '--no-renames',
  '--no-notes',
  '--no-color',
  '--no-relative',
];

async function git(path: string, args: string[], signal: AbortSignal | undefined): Promise<string> {
  const inherited = Object.entries(process.env).filter(([name]) => !name.startsWith('GIT_'));
  const env = { ...Object.fromEntries(inherited), GIT_ALLOW_PROTOCOL: '', GIT_NO_LAZY_FETCH: '1', LC_ALL: 'C' };
  try {
    return (await promisify(execFile)('git', ['-C', path, ...SAFE, ...args], { env, signal, maxBuffer: 1 << 28 }))
      .stdout;
  } catch (error) {
    signal?.throwIfAborted();
    const { code, stderr = '' } = error as { code: unknown; stderr?: string };
    if (code === 'ENOENT') throw new UserError('Reading a repository needs git, which is not installed.');
    throw new UserError(
      `Git could not read ${path}: ${stderr.match(/^(?:fatal|error): (.*)/m)?.[1] ?? 'it gave no reason'}.`,
    );
  }
}

export async function resolveRef(path: string, ref: string, signal?: AbortSignal): Promise<string> {
  await git(path, ['rev-parse', '--git-dir'], signal);
  const hash = await git(path, ['rev-parse', '--verify', '--end-of-options', `${ref}^{commit}`], signal).catch(() => {
    throw new UserError(`The repository at ${path} has no commit ${ref}.`);
  });
  return hash.trim();
}

export function isAncestor(path: string, older: string, newer: string): Promise<boolean> {
  return git(path, ['merge-base', '--is-ancestor', '--end-of-options', older, newer], undefined).then(
    () => true,
    () => false,
  );
}

/** The commits up to `head` that `since` lacks, merges apart. Both are whole hashes. */
export async function readCommits(
  path: string,
  head: string,
  since: string | null,
  signal?: AbortSignal,
): Promise<RawCommit[]> {
  // With -z every field ends in a zero byte, and only the one before a commit is empty.
  const format = '--format=%x00%H %ct%x00<%ae%x00<%an%x00<%B';
  const range = since ? `${since}..${head}` : head;
  const options = [
    ...PLAIN,
    '--encoding=UTF-8',
    '--root',
    '--no-merges',
    '--name-only',
    '-z',
    `--max-count=${MOST_COMMITS}`,
    format,
  ];
  const log = await git(path, ['log', ...options, '--end-of-options', range, '--'], signal);
  return log
    .split(/(?:^|\0)\0/)
    .slice(1)
    .map((record) => {
      const [stamp, email, name, message, ...rest] = record.split('\0');
      const [hash, seconds] = stamp.split(' ');
      const paths = rest.map((each) => each.trimStart()).filter(Boolean);
      return {
        hash,
        at: 1000 * Number(seconds),
        email: email.slice(1).toLowerCase(),
        name: name.slice(1),
        subject: message.slice(1, 1 + LONGEST_SUBJECT).split('\n')[0],
        paths: paths.length > MOST_PATHS ? [] : paths,
        cites: [...new Set(Array.from(message.matchAll(CITATION), ([, key, number]) => key?.toUpperCase() ?? number))],
      };
    });
}
