import { InvalidArgumentError } from 'commander';
import { z } from 'zod';
import { startOfDay } from '../../shared/time';

export function wholeNumber(text: string): number {
  if (!/^\d+$/.test(text)) throw new InvalidArgumentError('It must be a whole number.');
  return Number(text);
}

export function day(text: string): number {
  if (!z.iso.date().safeParse(text).success) throw new InvalidArgumentError('It must be a day, as YYYY-MM-DD.');
  return startOfDay(text);
}

/** For an option that may be given several times. */
export function collect(text: string, earlier: string[] = []): string[] {
  return [...earlier, text];
}
