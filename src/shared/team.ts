import { z } from 'zod';
import { placeName } from './wording';

const login = z.string().trim().min(1).max(300);

export const placeSchema = z.object({ product: z.string(), component: z.string() });
export type Place = z.infer<typeof placeSchema>;

/** What the lead can say of a person. Null takes a statement back. */
export const personSchema = z
  .object({
    kind: z.enum(['person', 'placeholder', 'bot']).nullable(),
    hasLeft: z.literal(true).nullable(),
    awayUntil: z.number().nullable(),
    capacity: z.int().min(0).max(10_000).nullable(),
    aliasOf: login.nullable(),
    /** For a newcomer, whom the history cannot speak for. */
    areas: z.array(placeSchema).min(1).nullable(),
    name: login.nullable(),
  })
  .partial();

export type PersonFacts = z.infer<typeof personSchema>;

export const ruleSchema = z
  .object({
    effect: z.enum(['always', 'never']),
    login,
    place: placeSchema.optional(),
    keyword: z.string().trim().min(1).max(100).optional(),
  })
  .refine(({ place, keyword }) => place || keyword, 'a rule needs a component or a keyword');

export type Rule = z.infer<typeof ruleSchema>;

export function describeRule({ effect, login, place, keyword }: Rule, nameOf: (login: string) => string): string {
  const where = [place && `in ${placeName(place)}`, keyword && `when the text has "${keyword}"`]
    .filter(Boolean)
    .join(' ');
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
  rules: { id: string; rule: Rule; text: string }[];
  aliasProposals: { login: string; aliasOf: string; reason: string }[];
  /** Components whose recent fixes nearly all come from one person. */
  soleOwners: (Place & { login: string; name: string; share: number; fixes: number })[];
}
