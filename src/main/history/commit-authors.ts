import { countBy, groupBy, largestFirst } from '../../shared/collections';
import type { CommitAuthor, RawCommit } from '../../shared/repository';

/** An author is the person who was assigned this many of the bugs that they cite, and this share of them, unless another cites more. */
const BY_CITATIONS = { fewest: 3, share: 0.6 };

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

/** Joins each author's address to a person. `fixerOf` gives a cited bug's assignee, and `chosen` the lead's corrections. */
export function joinAuthors(
  commits: RawCommit[],
  accounts: KnownAccount[],
  fixerOf: (id: string) => string | undefined,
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

  // A contributor's fixes are often assigned to whoever reviews them, who cites those bugs more often still.
  const citations = commits.flatMap(({ email, name, cites }) =>
    cites.map((id) => ({ fixer: fixerOf(id), email, author: bare(name) })),
  );
  const citationsByAddress = groupBy(citations, ({ email }) => email);
  const chiefCiters = new Map(
    Array.from(
      groupBy(citations, ({ fixer }) => fixer),
      ([fixer, own]) => [fixer, largestFirst(countBy(own, ({ author }) => author))[0][0]],
    ),
  );

  function guess(email: string, name: string): Pick<CommitAuthor, 'login' | 'how'> {
    const fixers = (citationsByAddress.get(email) ?? []).flatMap(({ fixer }) => fixer ?? []);
    const [[fixer, count] = ['', 0]] = largestFirst(countBy(fixers, (login) => login));
    const isCited = count >= BY_CITATIONS.fewest && count >= BY_CITATIONS.share * fixers.length;
    const guesses: [CommitAuthor['how'], string | undefined | false][] = [
      ['address', byAddress(email) ?? (email.endsWith('@users.noreply.github.com') && byAddress(localPart(email)))],
      ['name', (name.includes(' ') && byInsidersName(bare(name))) || byLocalPart(bare(name))],
      ['cited bugs', isCited && chiefCiters.get(fixer) === bare(name) && fixer],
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
