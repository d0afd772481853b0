import { sum } from '../../../shared/collections';
import { componentKey, type Report } from '../../../shared/history';
import type { Candidate } from '../../../shared/ranking';
import { describeRule, namedBy, type Rule } from '../../../shared/team';
import { calendarDay } from '../../../shared/time';
import type { Directory } from '../team/directory';

/** A change is worth a note if it touches this many of the first candidates. */
const VISIBLE = 5;
/** A newcomer has no record to rank on, and is listed no lower than this. */
const NEWCOMER_PLACE = 3;

export interface Ruling {
  ranking: Candidate[];
  notes: string[];
  /** The first candidate stands there by an "always" rule. */
  isByRule: boolean;
}

function applies({ place, keyword }: Rule, report: Report): boolean {
  if (place && componentKey(place) !== componentKey(report)) return false;
  if (!keyword) return true;
  // From the start of a word, so that "crash" finds "crashes" and "UI" does not find "build".
  const start = /^\w/.test(keyword) ? '\\b' : '';
  return new RegExp(start + keyword.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&'), 'i').test(
    `${report.summary}\n${report.description}`,
  );
}

/** Lays the lead's rules, leave, newcomers and refusals over a model's ranking. Probabilities stay the model's own. */
export function applyPolicy(
  modelRanking: Candidate[],
  report: Report,
  directory: Directory,
  clock: number,
  handedBackBy: string[],
): Ruling {
  const { nameOf, personOf } = directory;
  const rules = directory.rules.map(({ rule }) => rule).filter((rule) => applies(rule, report));
  const objectionTo = (login: string): string | null => {
    const never = rules.find((rule) => rule.effect === 'never' && personOf(rule.login) === login);
    if (handedBackBy.includes(login)) return `${nameOf(login)} handed this bug back.`;
    if (never) return `Rule: ${describeRule(never, nameOf)}.`;
    const absence = directory.absenceOf(login, clock);
    return (
      absence &&
      `${nameOf(login)} ${'hasLeft' in absence ? 'has left' : `is away until ${calendarDay(absence.awayUntil)}`}.`
    );
  };
  const notes = modelRanking.slice(0, VISIBLE).flatMap(({ login }) => objectionTo(login) ?? []);
  const ranking = modelRanking.filter(({ login }) => !objectionTo(login));
  const place = (login: string, at: number, chanceIfUnranked: number): void => {
    const from = ranking.findIndex((candidate) => candidate.login === login);
    ranking.splice(at, 0, from < 0 ? { login, probability: chanceIfUnranked } : ranking.splice(from, 1)[0]);
  };

  const newcomers = [...directory.facts].filter(
    ([login, { areas }]) => areas?.some((area) => componentKey(area) === componentKey(report)) && !objectionTo(login),
  );
  const someoneElse = Math.max(0, 1 - sum(modelRanking.map(({ probability }) => probability)));
  for (const [login] of newcomers) {
    if (
      directory.nonPeople.has(login) ||
      ranking.slice(0, NEWCOMER_PLACE).some((candidate) => candidate.login === login)
    )
      continue;
    place(login, NEWCOMER_PLACE - 1, someoneElse / newcomers.length);
    notes.push(`${nameOf(login)} is listed because you gave them this area.`);
  }

  const isFree = (login: string): boolean => !objectionTo(login) && !directory.nonPeople.has(login);
  const always = rules
    .map((rule) => ({ rule, login: rule.effect === 'always' && namedBy(rule, clock).map(personOf).find(isFree) }))
    .findLast(({ login }) => login);
  if (always?.login) {
    place(always.login, 0, 0);
    notes.unshift(`Rule: ${describeRule(always.rule, nameOf)}.`);
  }
  return { ranking, notes, isByRule: always !== undefined };
}
