import { groupBy } from '../../shared/collections';
import { type Account, loginAsWritten } from '../../shared/records';
import type { Team } from '../../shared/team';

type Named = Pick<Account, 'login' | 'name'>;

/** What a logged-out export leaves of a login. KDE once wrote `user kde org`. */
function shortLogin(login: string): string {
  return loginAsWritten(login).split('@')[0].toLowerCase();
}

function wordsOf(name: string): string[] {
  return (
    name
      .toLowerCase()
      .normalize('NFKD')
      .replace(/\p{M}|[[(].*?[\])]/gu, '')
      .match(/\p{L}{2,}/gu) ?? []
  );
}

/** Whether two display names could be one person's. A missing name rules nothing out. */
export function couldBeOnePerson(a: string | null, b: string | null): boolean {
  if (!a || !b || a === b) return true;
  const [fewer, more] = [wordsOf(a), wordsOf(b)].sort((x, y) => x.length - y.length);
  return fewer.every((word) => more.includes(word));
}

type Known = Named & Pick<Account, 'assigned'> & { stableId?: string | null; statedAt?: number | null };

/**
 * Joins the logins that the tracker gave one stable id, under the latest.
 * Some exports know a person only by that id, or only by their display name.
 */
function joinByStableId(accounts: Known[], aliases: Map<string, string>): void {
  const newestFirst = accounts.filter(({ stableId }) => stableId).sort((a, b) => (b.statedAt ?? 0) - (a.statedAt ?? 0));
  const people = groupBy(newestFirst, ({ stableId }) => stableId);
  for (const [main, ...former] of people.values()) for (const { login } of former) aliases.set(login, main.login);
  const byName = groupBy(newestFirst, ({ name }) => name);
  for (const { login } of accounts.filter(({ stableId }) => !stableId)) {
    const namesakes = new Set(byName.get(login)?.map(({ stableId }) => stableId));
    const [main] = people.get(namesakes.size === 1 ? [...namesakes][0] : login) ?? [];
    if (main) aliases.set(login, main.login);
  }
}

/** Joins a shortened login and a whole one where no other can be meant. The one that holds more bugs is the main one. */
export function guessAliases(accounts: Known[]): Map<string, string> {
  const whole = accounts.filter(({ login }) => login.includes('@'));
  const byShort = groupBy(whole, ({ login }) => shortLogin(login));
  const mayBeMangled = accounts.some(({ login }) => login.includes(' ') && !login.includes('@'));
  const byMangled = groupBy(mayBeMangled ? whole : [], ({ login }) =>
    login.replace(/@.*/, (domain) => domain.replace(/[@.]/g, ' ')).toLowerCase(),
  );
  const aliases = new Map<string, string>();
  for (const { login, name, assigned, stableId } of accounts) {
    if (login.includes('@') || stableId) continue;
    const short = shortLogin(login);
    const matches = (byShort.get(short) ?? byMangled.get(short) ?? []).filter((other) =>
      couldBeOnePerson(name, other.name),
    );
    const [match] = matches;
    // Without names to compare, a stranger who once commented must not be taken for a developer.
    if (matches.length !== 1 || (!(name && match.name) && assigned > 0 && match.assigned === 0)) continue;
    if (assigned > match.assigned) aliases.set(match.login, login);
    else aliases.set(login, match.login);
  }
  joinByStableId(accounts, aliases);
  return aliases;
}

/** Accounts that look like one person's, for the lead to confirm. `accounts` come busiest first. */
export function proposeAliases(accounts: Named[]): Team['aliasProposals'] {
  const fullName = ({ login, name }: Named): string => {
    const words = wordsOf(name ?? login.split('@')[0]);
    return words.length > 1 ? words.join(' ') : '';
  };
  const proposals = new Map<string, Team['aliasProposals'][number]>();
  const signs: [string, (account: Named) => string][] = [
    ['The same login before the @', ({ login }) => (shortLogin(login).length > 4 ? shortLogin(login) : '')],
    ['The same name', fullName],
  ];
  for (const [reason, keyOf] of signs) {
    for (const [key, [main, ...others]] of groupBy(accounts, keyOf)) {
      for (const { login, name } of key ? others : []) {
        if (couldBeOnePerson(name, main.name)) proposals.set(login, { login, aliasOf: main.login, reason });
      }
    }
  }
  return [...proposals.values()];
}
