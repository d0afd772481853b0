import type { Account, AccountKind } from '../../shared/records';

export interface KindGuess {
  login: string;
  kind: Exclude<AccountKind, 'person'>;
  reason: string;
}

const word = (alternatives: string): RegExp => new RegExp(`(^|[^\\p{L}])(${alternatives})($|[^\\p{L}])`, 'iu');

const PLACEHOLDER_WORD = word(
  'nobody|unassigned(bugs)?|inbox|triaged|orphan|maintainers|wranglers|mailing list|bugs-null',
);
const PLACEHOLDER_ADDRESS = /^(bugzilla|none|default|n\/a|-1)$|@(lists|kernel-bugs)\.\w+\.|\.bugs$/i;
/** People also pick such logins, so these count only when nothing else says "person". */
const GROUP_WORD = word('bugs|maint|devs?|devel|team|triage|list|issues|notifications|discuss|owners?|support|toolbox');
const BOT_WORD = word('bot|automation|autobuild|buildbot|github-actions|release-manager');
const BOT_ADDRESS = /@(bots|mozilla)\.tld$/i;
/** These are also surnames, so they count only for an account that holds no bugs. */
const BOT_HINT = /(bot|qa|[-_.]ci)$|^(hudson|jenkins|travis|ci|git|svn|cvs|gerrit)$/i;
const PERSONAL_NAME = /^\p{Lu}[\p{Ll}.'-]+( \p{L}[\p{L}.'-]*)+/u;

const FEWEST_COMMENTERS = 5;
const FEWEST_SILENT_BUGS = 50;
const FEWEST_BOT_COMMENTS = 50;

function guessKind(account: Account, commentsTell: boolean): Omit<KindGuess, 'login'> | null {
  const { login, assigned, reported, commented } = account;
  const name = account.name ?? '';
  const [local] = login.split('@');
  const isSilent = commented === 0 && reported === 0;
  const hasPersonalName = PERSONAL_NAME.test(name) && !GROUP_WORD.test(name);

  if (PLACEHOLDER_WORD.test(local) || PLACEHOLDER_WORD.test(name) || PLACEHOLDER_ADDRESS.test(login)) {
    return { kind: 'placeholder', reason: 'Its name says that it is nobody in particular.' };
  }
  if (
    BOT_ADDRESS.test(login) ||
    ((BOT_WORD.test(local) || BOT_WORD.test(name)) && (!hasPersonalName || assigned === 0))
  ) {
    return { kind: 'bot', reason: 'Its name says that it is automated.' };
  }
  if (BOT_HINT.test(local) && !hasPersonalName && commented >= FEWEST_BOT_COMMENTS * (assigned + 1)) {
    return { kind: 'bot', reason: 'It is named like a bot, comments often and holds no bugs.' };
  }
  if ((GROUP_WORD.test(local) || GROUP_WORD.test(name)) && !hasPersonalName && assigned > 0 && isSilent) {
    return { kind: 'placeholder', reason: 'It is named like a group, and never reports or comments.' };
  }
  if (commentsTell && isSilent && assigned >= FEWEST_SILENT_BUGS) {
    return { kind: 'placeholder', reason: 'It holds many bugs and has never said a word.' };
  }
  return null;
}

/** The accounts that seem not to be people. */
export function guessAccountKinds(accounts: Account[]): KindGuess[] {
  // Silence means something only where most of those who hold bugs are heard.
  const holders = accounts.filter(({ assigned }) => assigned > 0);
  const heard = holders.filter(({ commented }) => commented > 0).length;
  const commentsTell = heard >= FEWEST_COMMENTERS && heard >= holders.length / 2;
  return accounts.flatMap((account) => {
    const guess = guessKind(account, commentsTell);
    return guess ? [{ login: account.login, ...guess }] : [];
  });
}
