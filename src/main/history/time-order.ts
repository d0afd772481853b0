import { DAY, MINUTE } from '../../shared/time';

/** The last moment that a time can stand for. Spreadsheets cut times to days, and Jira's CSV to minutes. */
export function latestMeaning(time: number): number {
  return time + ([DAY, MINUTE].find((unit) => time % unit === 0) ?? 1) - 1;
}

/** False where either time is unknown, or the two are too rough to tell. */
export function isSurelyBefore(a: number | null, b: number | null): boolean {
  return a !== null && b !== null && latestMeaning(a) < b;
}

export function couldBeSameTime(a: number | null, b: number | null): boolean {
  return !isSurelyBefore(a, b) && !isSurelyBefore(b, a);
}
