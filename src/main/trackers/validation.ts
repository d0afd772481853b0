import { z } from 'zod';
import { BadExport } from './reader';

export const optionalText = z.string().nullish();

/** Checks one entry of a JSON export, and names the bug and the field if it is wrong. */
export function validated<Shape>(schema: z.ZodType<Shape>, value: unknown, id: unknown, tracker: string): Shape {
  const parsed = schema.safeParse(value);
  if (parsed.success) return parsed.data;
  const bug = typeof id === 'string' || typeof id === 'number' ? `a bug (${String(id).slice(0, 20)})` : 'a bug';
  throw new BadExport(`has ${bug} whose "${parsed.error.issues[0].path.join('.')}" is not as ${tracker} writes it`);
}
