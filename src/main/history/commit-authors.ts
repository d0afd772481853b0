import { groupBy } from '../../shared/collections';
import type { CommitAuthor, RawCommit } from '../../shared/repository';
import { type Fix, holdersOfFixes } from './commit-fixes';

/** Letters and digits alone, so that "José Pérez", "jose.perez" and "JosePerez" are one. */
const bare = (text: string): string =>
  text
    .normalize('NFD')
    .toLowerCase()
    .replace(/[^\p{L}\p{N}]/gu, '');
/** GitHub's private addresses are ID+LOGIN@users.noreply.github.com. */
const localPart = (address: string): string => address.replace(/^\d+\+|@.*/g, '');

export interface KnownAccount {
  login: string;
  name: string | null;
  /** The main login of its owner. */
  person: string;
  /** They have held bugs, or often commented. */
  isInsider: boolean;
}

/** Joins each author's address to a person. `chosen` has the lead's corrections. */
export function joinAuthors(
  commits: RawCommit[],
  accounts: KnownAccount[],
  fixes: Fix[],
  chosen: Record<string, string | null>,
): CommitAuthor[] {
  function finder(
    among: KnownAccount[],
    keyOf: (account: KnownAccount) => string,
  ): (key: string) => string | undefined {
    const groups = groupBy(among, keyOf);
    return (key) => {
      const people = new Set(groups.get(key)?.map(({ person }) => person));
      return key && people.size === 1 ? [...people][0] : undefined;
    };
  }
  const insiders = accounts.filter(({ isInsider }) => isInsider);
  const byAddress = finder(accounts, ({ login }) => login.toLowerCase());
  const [byName, byInsidersName] = [accounts, insiders].map((among) =>
    finder(among, ({ name, login }) => bare(name ?? localPart(login))),
  );
  // Many people are "john" somewhere, so a local part alone is trusted only among insiders.
  const byLocalPart = finder(insiders, ({ login }) => bare(localPart(login)));

  const holders = holdersOfFixes(commits, fixes);

  function guess(email: string, name: string): Pick<CommitAuthor, 'login' | 'how'> {
    const guesses: [CommitAuthor['how'], string | undefined | false][] = [
      ['address', byAddress(email) ?? (email.endsWith('@users.noreply.github.com') && byAddress(localPart(email)))],
      ['name', (name.includes(' ') && byInsidersName(bare(name))) || byLocalPart(bare(name))],
      ['fixed bugs', holders.get(email)],
      ['name', name.includes(' ') && byName(bare(name))],
      ['address', byLocalPart(bare(localPart(email)))],
      ['name', byLocalPart(bare(name.split(' ').slice(1).join('')))],
    ];
    const [how, login] = guesses.find(([, found]) => found) ?? [null, null];
    return { how, login: login || null };
  }

  const authors = Array.from(
    groupBy(commits, ({ email }) => email),
    ([email, own]): CommitAuthor => {
      const { name } = own[own.length - 1];
      return {
        email,
        name,
        commits: own.length,
        ...(Object.hasOwn(chosen, email) ? { login: chosen[email], how: 'you' } : guess(email, name)),
      };
    },
  ).sort((a, b) => b.commits - a.commits);
  // One person often commits under several addresses.
  const namesakes = groupBy(
    authors.filter(({ login, name }) => login && name.includes(' ')),
    ({ name }) => bare(name),
  );
  return authors.map((author) => {
    const [namesake] = namesakes.get(bare(author.name)) ?? [];
    return author.how === null && namesake ? { ...author, login: namesake.login, how: 'name' } : author;
  });
}
