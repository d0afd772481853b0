import { z } from 'zod';
import { type Member, personSchema, placeSchema, ruleSchema, type Team } from '../team';
import { id, nothing } from './fields';

export const teamRequests = {
  team: nothing,
  products: nothing,
  /** The placeholders' and bots' logins, those with the most bugs first. */
  nonPeople: nothing,
  /** The people behind any accounts, on the team or not, in the same order. */
  people: z.object({ logins: z.array(z.string()).max(100) }),
  /** Whoever has that login, in any letter case. */
  findPerson: z.object({ login: z.string().trim() }),
  setPerson: z.object({ login: z.string().trim().min(1), facts: personSchema }),
  addRule: ruleSchema,
  removeRule: z.object({ id }),
  setDefaultAssignee: placeSchema.extend({ login: z.string().nullable() }),
};

export interface TeamResults {
  team: Team;
  products: string[];
  nonPeople: string[];
  people: Member[];
  findPerson: Member | null;
}
