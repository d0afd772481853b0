import type { PersonFacts } from '../../../shared/team';

/** These are said of one account. All other facts are said of the person behind it. */
export const ACCOUNT_FACTS: string[] = ['kind', 'aliasOf'] satisfies (keyof PersonFacts)[];

/** Moves what was said of a person under an alias to their main login, whose own facts come first. */
export function gatherOnPeople(facts: Map<string, PersonFacts>, personOf: (login: string) => string): void {
  for (const [login, { kind, aliasOf, ...personal }] of [...facts]) {
    const main = personOf(login);
    if (main === login) continue;
    const own = facts.get(main) ?? {};
    // A leave is one statement, so half of one must not complete another.
    if (own.awayUntil) delete personal.awayFrom;
    facts.set(main, { ...personal, ...own });
    facts.set(login, { kind, aliasOf });
  }
}
