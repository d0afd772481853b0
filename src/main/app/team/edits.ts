import { randomUUID } from 'node:crypto';
import { UserError } from '../../../shared/errors';
import { componentKey } from '../../../shared/history';
import { describeRule, leaveProblem, type PersonFacts, type Place, type Rule } from '../../../shared/team';
import { calendarDay } from '../../../shared/time';
import { placeName } from '../../../shared/wording';
import type { Project } from '../project';
import { commit } from '../triage/journal';
import type { Directory } from './directory';
import { ACCOUNT_FACTS } from './person-facts';

export function describePersonFact(slot: string, value: unknown): string {
  const words: Record<keyof PersonFacts, () => string> = {
    kind: () => (value ? `is a ${value}` : 'is what Whofix guesses'),
    hasLeft: () => (value ? 'has left' : 'has not left'),
    awayFrom: () => (value ? `starts a leave on ${calendarDay(Number(value))}` : 'has no leave ahead'),
    awayUntil: () => (value ? `is away until ${calendarDay(Number(value))}` : 'is not away'),
    capacity: () => (value === null ? 'has the usual capacity' : `can hold ${value} bugs`),
    aliasOf: () => (value ? `belongs to ${value}` : 'is not an alias'),
    areas: () => (Array.isArray(value) ? `works on ${value.map(placeName).join(', ')}` : 'has no areas set'),
    name: () => (value ? `is called ${value}` : 'has no name set'),
  };
  return Object.hasOwn(words, slot) ? words[slot as keyof PersonFacts]() : slot;
}

/** The known login that differs from the typed one at most in its letter case. */
export function knownLogin({ accounts, facts }: Directory, typed: string): string | undefined {
  return [...accounts.keys(), ...facts.keys()].find((login) => login.toLowerCase() === typed.toLowerCase());
}

export function setPerson(project: Project, typed: string, facts: PersonFacts): void {
  const directory = project.directory();
  const isNewcomer = (facts.name || facts.areas) && !knownLogin(directory, typed);
  const account = isNewcomer ? typed : directory.resolve(typed);
  const person = directory.personOf(account);
  const known = directory.facts.get(person) ?? {};
  const aliasOf = facts.aliasOf && directory.resolve(facts.aliasOf);
  if (aliasOf && aliasOf !== account && directory.personOf(aliasOf) === account) {
    throw new UserError(`${aliasOf} is already an alias of ${account}.`);
  }
  const areas = facts.areas?.map((area) => resolvePlace(project, area)) ?? facts.areas;
  const stated = Object.entries({ ...facts, aliasOf, areas }).filter(([, value]) => value !== undefined);
  if (stated.length === 0) return;
  const statements = stated.map(([slot, value]) =>
    slot === 'aliasOf' && value === account ? 'is a separate person' : describePersonFact(slot, value),
  );
  // A leave is stated whole: one that names no first day starts now, whatever an earlier one did.
  if (facts.awayUntil !== undefined && facts.awayFrom === undefined && known.awayFrom) stated.push(['awayFrom', null]);
  const problem = (facts.awayFrom || facts.awayUntil) && leaveProblem(facts, Date.now());
  if (problem) throw new UserError(problem);

  const changes = stated.flatMap(([slot, value]) => {
    // A fact that is taken back must not show through from an alias.
    const subjects = value === null ? [person, ...directory.aliasesOf(person)] : [person];
    return (ACCOUNT_FACTS.includes(slot) ? [account] : subjects).map((subject) => ({
      topic: 'person' as const,
      subject,
      slot,
      value,
    }));
  });
  commit(project, `${account} ${statements.join(' and ')}`, changes);
}

/** The place as the project spells it; the product may be left out where only one has the component. */
export function resolvePlace(project: Project, { product, component }: Place): Place {
  const same = (a: string, b: string): boolean => a.toLowerCase() === b.toLowerCase();
  const matches = project
    .directory()
    .components.filter((known) => same(known.component, component) && (!product || same(known.product, product)));
  const match =
    matches.find((known) => known.product === product && known.component === component) ??
    (matches.length === 1 ? matches[0] : null);
  if (match) return { product: match.product, component: match.component };
  throw new UserError(
    matches.length > 1
      ? `Several products have a component ${component}; name the product too.`
      : `This project has no component ${placeName({ product, component })}.`,
  );
}

export function addRule(project: Project, typed: Rule): void {
  const directory = project.directory();
  const rule = {
    ...typed,
    login: directory.resolve(typed.login),
    place: typed.place && resolvePlace(project, typed.place),
    rota: typed.rota && { ...typed.rota, others: typed.rota.others.map((login) => directory.resolve(login)) },
  };
  const nonPerson = [rule.login, ...(rule.rota?.others ?? [])].find((login) => directory.nonPeople.has(login));
  if (rule.effect === 'always' && nonPerson)
    throw new UserError(`${nonPerson} is not a person, and is never suggested.`);
  commit(project, `Add the rule: ${describeRule(rule, directory.nameOf)}`, [
    { topic: 'rule', subject: randomUUID().slice(0, 8), slot: '', value: rule },
  ]);
}

export function removeRule(project: Project, id: string): void {
  const { rules, nameOf } = project.directory();
  const found = rules.find((each) => each.id === id);
  if (!found) throw new UserError(`This project has no rule ${id}.`);
  commit(project, `Remove the rule: ${describeRule(found.rule, nameOf)}`, [
    { topic: 'rule', subject: id, slot: '', value: null },
  ]);
}

/** Null says that the component has no default assignee, whatever the guess. */
export function setDefaultAssignee(project: Project, place: Place, login: string | null): void {
  const value = login === null ? '' : project.directory().resolve(login);
  commit(project, `Default assignee of ${placeName(place)}: ${value || 'none'}`, [
    { topic: 'component', subject: componentKey(place), slot: '', value },
  ]);
}
