import type { z } from 'zod';
import { UserError } from '../../shared/errors';

export const SECOND = 1000;

export interface Answer {
  status: number;
  headers: Headers;
  /** Undefined if the body is not JSON. */
  json: unknown;
}

export interface RateLimits {
  /** If the answer is a refusal for asking too often: the milliseconds to wait, or NaN if it does not say. */
  waitAfter(answer: Answer): number | null;
  longestWait: number;
}

export function retryAfter({ headers }: Answer): number {
  const asked = headers.get('retry-after') ?? '';
  return /^[\d.]+$/.test(asked) ? Number(asked) * SECOND : Date.parse(asked) - serverTimeOf(headers);
}

export function serverTimeOf(headers: Headers): number {
  return Date.parse(headers.get('date') ?? '') || Date.now();
}

export const USUAL_LIMITS: RateLimits = {
  waitAfter: (answer) => (answer.status === 429 ? retryAfter(answer) : null),
  longestWait: 300 * SECOND,
};

export function expected<Shape>(schema: z.ZodType<Shape>, reply: unknown, tracker: string): Shape {
  const parsed = schema.safeParse(reply);
  if (!parsed.success) throw new UserError(`The server answered, but not as ${tracker} does.`);
  return parsed.data;
}

/** A server's report of its own error is an answer only if it names the error, as Bugzilla's does. */
export const isOutage = ({ status, json }: Answer): boolean => status >= 500 && !(status === 500 && Object(json).code);
