import { z } from 'zod';
import { calendarDay, DAY } from './time';
import { counted, placeName } from './wording';

const login = z.string().trim().min(1).max(300);

export const placeSchema = z.object({ product: z.string(), component: z.string() });
export type Place = z.infer<typeof placeSchema>;

/** What the lead can say of a person. Null takes a statement back. */
export const personSchema = z
  .object({
    kind: z.enum(['person', 'placeholder', 'bot']).nullable(),
    hasLeft: z.literal(true).nullable(),
    /** Without it, the leave has begun. */
    awayFrom: z.number().nullable(),
    /** The start of the day on which they are back. */
    awayUntil: z.number().nullable(),
    capacity: z.int().min(0).max(10_000).nullable(),
    aliasOf: login.nullable(),
    /** For a newcomer, whom the history cannot speak for. */
    areas: z.array(placeSchema).min(1).nullable(),
    name: login.nullable(),
  })
  .partial();

export type PersonFacts = z.infer<typeof personSchema>;

export type Absence = { hasLeft: true } | { awayUntil: number };

/** Why the person cannot take a bug at that time, if they cannot. */
export function absenceAt({ hasLeft, awayFrom, awayUntil }: PersonFacts, clock: number): Absence | null {
  if (hasLeft) return { hasLeft };
  return awayUntil && (awayFrom ?? 0) <= clock && clock < awayUntil ? { awayUntil } : null;
}

/** An absence, present or still to come, in a few words. */
export function describeAbsence(facts: PersonFacts, clock: number, day = calendarDay): string | null {
  const { hasLeft, awayFrom, awayUntil } = facts;
  if (hasLeft) return 'left';
  if (!awayUntil || awayUntil <= clock) return null;
  return `away ${awayFrom && awayFrom > clock ? `from ${day(awayFrom)} ` : ''}until ${day(awayUntil)}`;
}

/** Why a leave makes no sense, if it does not. */
export function leaveProblem({ awayFrom, awayUntil }: PersonFacts, clock: number): string | null {
  if (!awayUntil) return awayFrom ? 'A leave needs the day that they are back.' : null;
  if (awayUntil <= clock) return 'The day that they are back must be in the future.';
  return awayFrom && awayFrom >= awayUntil ? 'A leave must start before the day that they are back.' : null;
}

export const ruleSchema = z
  .object({
    effect: z.enum(['always', 'never']),
    login,
    place: placeSchema.optional(),
    keyword: z.string().trim().min(1).max(100).optional(),
    /** Makes it a rota: `login` has the first turn, and then each of the others, round and round. */
    rota: z.object({ others: z.array(login).min(1), startsAt: z.number(), days: z.int().min(1).max(365) }).optional(),
  })
  .refine(({ effect, rota }) => !rota || effect === 'always', 'a rota cannot be a "never" rule')
  .refine(({ place, keyword }) => place || keyword, 'a rule needs a component or a keyword');

export type Rule = z.infer<typeof ruleSchema>;

/** Whom a rule names at that time, in order: on a rota, whoever has the turn and then those who would stand in. */
export function namedBy({ login, rota }: Rule, clock: number): string[] {
  if (!rota) return [login];
  const people = [login, ...rota.others];
  // Counted in calendar days, since a day is not always 24 hours long.
  const days = (Date.parse(calendarDay(clock)) - Date.parse(calendarDay(rota.startsAt))) / DAY;
  if (days < 0) return [];
  const turn = Math.floor(days / rota.days) % people.length;
  return [...people.slice(turn), ...people.slice(0, turn)];
}

export function describeRule({ effect, login, place, keyword, rota }: Rule, nameOf: (login: string) => string): string {
  const where = [place && `in ${placeName(place)}`, keyword && `when the text has "${keyword}"`]
    .filter(Boolean)
    .join(' ');
  if (rota) {
    const turns = `${counted(rota.days, 'day')} each from ${calendarDay(rota.startsAt)}`;
    return `Rota ${where}: ${[login, ...rota.others].map(nameOf).join(', ')}, ${turns}`;
  }
  return `${effect === 'always' ? 'Always' : 'Never'} ${nameOf(login)} ${where}`;
}

export interface Member {
  login: string;
  name: string;
  aliases: string[];
  facts: PersonFacts;
  lastActive: number | null;
  /** Where their recent fixes lie, largest share first. */
  areas: (Place & { share: number })[];
  /** Fixes in each of the mirror's last twelve months. */
  monthlyFixes: number[];
  /** Open bugs that they hold or were just given, stale ones apart. */
  load: number;
  stale: number;
  capacity: number;
}

export interface Team {
  members: Member[];
  rules: { id: string; rule: Rule; text: string /** Who has a rota's turn today. */; onDuty: string | null }[];
  aliasProposals: { login: string; aliasOf: string; reason: string }[];
  /** Components whose recent fixes nearly all come from one person. */
  soleOwners: (Place & { login: string; name: string; share: number; fixes: number })[];
}
