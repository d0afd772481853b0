import type { Account, AccountKind } from '../../shared/records';
import { plainWords } from './term-words';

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
/** A team's address. People pick such logins too, so a personal name or a steady voice outweighs it. */
const GROUP_LOGIN =
  /(^|[-_.])(bugs|maint|devs|devel|developers|team|triage|list|issues|notifications|discuss|owners?|support)$|^(team|triage|bugs|maint)[-_]\D/i;
/** Weaker signs, which count only for an account that never reports or comments. A numbered login is somebody's. */
const GROUP_WORD = word(
  '(bugs|maint|devs?|devel|team|triage|list|issues|notifications|discuss|owners?|support|toolbox)(?![-_. ]?\\d)',
);
const GROUP_NAME = word(
  '(team|bugs|maint|triage|devs|developers|owners|support|group|engineering|platform|desktop|kernel|server|security|graphics|tools|infrastructure|documentation)(?![-_. ]?\\d)',
);
const BOT_WORD = word(
  'bot|automation|autobuild|buildbot|github-actions|release-manager|robot|copilot|dependabot|renovate',
);
const BOT_ADDRESS = /@(bots|mozilla)\.tld$/i;
/** These are also surnames, so they count only for an account that holds no bugs. */
const BOT_HINT = /(bot|qa|[-_.]ci)$|^(hudson|jenkins|travis|ci|git|svn|cvs|gerrit)$/i;
const PERSONAL_NAME = /^\p{Lu}[\p{Ll}.'-]+( \p{L}[\p{L}.'-]*)+/u;

const FEWEST_WORDS_OF_A_PERSON = 5;
const FEWEST_COMMENTERS = 5;
const FEWEST_SILENT_BUGS = 50;
const FEWEST_BOT_COMMENTS = 50;

/** `statedKind` is what the tracker calls it. Scripts run under ordinary accounts too, so "person" settles less. */
type StatedAccount = Account & { statedKind?: AccountKind | null };

function guessKind(
  account: StatedAccount,
  commentsTell: boolean,
  products: Set<string>,
): Omit<KindGuess, 'login'> | null {
  const { login, assigned, reported, commented, statedKind } = account;
  if (statedKind === 'bot') return { kind: 'bot', reason: 'The tracker says that it is automated.' };
  if (statedKind === 'placeholder')
    return { kind: 'placeholder', reason: 'The tracker says that it is no one person.' };
  const name = account.name ?? '';
  const [local] = login.split('@');
  const isSilent = commented === 0 && reported === 0;
  const hasPersonalName = PERSONAL_NAME.test(name) && !GROUP_NAME.test(name);
  // Where people choose their own logins, some choose one like "mr-nobody".
  const speaksAsPerson = statedKind === 'person' && reported + commented >= Math.max(1, assigned);

  if (
    !speaksAsPerson &&
    (PLACEHOLDER_WORD.test(local) || PLACEHOLDER_WORD.test(name) || PLACEHOLDER_ADDRESS.test(login))
  ) {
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
  if (assigned === 0) return null;
  const isRarelyHeard = reported + commented < Math.max(FEWEST_WORDS_OF_A_PERSON, assigned / 2);
  const namesProduct = (): boolean =>
    plainWords(name)
      .split(' ')
      .some((each) => products.has(each));
  if (GROUP_LOGIN.test(local) && (GROUP_NAME.test(name) || (isRarelyHeard && (!hasPersonalName || namesProduct())))) {
    return { kind: 'placeholder', reason: 'It is named like a team.' };
  }
  if (statedKind === 'person') return null;
  if ((GROUP_WORD.test(local) || GROUP_WORD.test(name)) && !hasPersonalName && isSilent) {
    return { kind: 'placeholder', reason: 'It is named like a group, and never reports or comments.' };
  }
  if (commentsTell && isSilent && assigned >= FEWEST_SILENT_BUGS) {
    return { kind: 'placeholder', reason: 'It holds many bugs and has never said a word.' };
  }
  return null;
}

/** The accounts that seem not to be people. */
export function guessAccountKinds(accounts: StatedAccount[], products: string[] = []): KindGuess[] {
  const productWords = new Set(products.map(plainWords));
  // Silence means something only where most of those who hold bugs are heard.
  const holders = accounts.filter(({ assigned }) => assigned > 0);
  const heard = holders.filter(({ commented }) => commented > 0).length;
  const commentsTell = heard >= FEWEST_COMMENTERS && heard >= holders.length / 2;
  return accounts.flatMap((account) => {
    const guess = guessKind(account, commentsTell, productWords);
    return guess ? [{ login: account.login, ...guess }] : [];
  });
}
