import { getOrCreate } from '../../shared/collections';
import { DAY } from '../../shared/time';

const LONGEST_AGE_DAYS = 8000;
const tables = new Map<number, Float32Array>();

/** Exponential decay: an event's weight after each whole number of days. */
export function decayTable(halfLife: number): Float32Array {
  return getOrCreate(tables, halfLife, () =>
    new Float32Array(LONGEST_AGE_DAYS + 1).map((_, days) => 2 ** (-days / halfLife)),
  );
}

/** An index into a decay table. */
export function daysBetween(earlier: number, later: number): number {
  const days = (later - earlier) / DAY;
  return days <= 0 ? 0 : days >= LONGEST_AGE_DAYS ? LONGEST_AGE_DAYS : days | 0;
}
