import { qualifiedLogin } from '../../../shared/records';
import { couldBeOnePerson } from '../../history/aliases';

/** The display names met during an import, by which two people who share a shortened login are told apart. */
export class NameBook {
  readonly learnt = new Map<string, string>();
  private tentative = new Map<string, string>();

  constructor(private readonly known: Map<string, { name: string | null }>) {}

  /** The login under which to store this person. The first to use a shortened login keeps it bare. */
  identify(login: string, name: string | null | undefined): string {
    if (!name) return login;
    const holder = this.tentative.get(login) ?? this.learnt.get(login) ?? this.known.get(login)?.name ?? null;
    const identity = login.includes('@') || couldBeOnePerson(holder, name) ? login : qualifiedLogin(login, name);
    this.tentative.set(identity, name);
    return identity;
  }

  /** Keeps the names that `work` meets, unless it throws. */
  async atomically(work: () => Promise<void>): Promise<void> {
    this.tentative = new Map();
    await work();
    for (const [login, name] of this.tentative) this.learnt.set(login, name);
  }
}
