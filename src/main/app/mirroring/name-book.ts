import { type AccountFacts, qualifiedLogin } from '../../../shared/records';
import { couldBeOnePerson } from '../../history/aliases';
import type { AccountNews } from '../../store/accounts';

/** Only an account known by nothing but a short login can be mistaken for another. */
export function mayBeShared(login: string, facts?: AccountFacts): boolean {
  return !facts?.stableId && !facts?.kind && !login.includes('@');
}

/** What an import learns of accounts. Their display names tell apart two people who share a shortened login. */
export class NameBook {
  readonly learnt = new Map<string, AccountNews>();

  constructor(private readonly nameOf: (login: string) => string | null | undefined) {}

  /** The login under which to store this person. The first to use a shortened login keeps it bare. */
  identify(login: string, name: string | null | undefined, facts?: AccountFacts): string {
    if (!name && !facts) return login;
    const isOwn = !name || !mayBeShared(login, facts);
    const identity =
      isOwn || couldBeOnePerson(this.learnt.get(login)?.name ?? this.nameOf(login) ?? null, name)
        ? login
        : qualifiedLogin(login, name);
    this.note(identity, { name: name || undefined, ...facts });
    return identity;
  }

  /** `asOf` is the time of the newest change in the export that gave the other's news. */
  add(other: NameBook, asOf: number | null): void {
    for (const [login, news] of other.learnt) {
      const statedAt = news.statedAt ?? asOf ?? undefined;
      if ((statedAt ?? Number.POSITIVE_INFINITY) >= (this.learnt.get(login)?.statedAt ?? 0))
        this.note(login, { ...news, statedAt });
    }
  }

  private note(login: string, news: AccountNews): void {
    const known = this.learnt.get(login) ?? {};
    this.learnt.set(login, {
      name: news.name ?? known.name,
      kind: news.kind ?? known.kind,
      stableId: news.stableId ?? known.stableId,
      isDeactivated: news.isDeactivated ?? known.isDeactivated,
      statedAt: news.statedAt ?? known.statedAt,
    });
  }
}
