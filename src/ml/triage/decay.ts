import { getOrCreate } from '../../shared/collections';
import { DAY } from '../../shared/time';

const LONGEST_AGE_DAYS = 8000;
const PER_DAY = 1 / DAY;
const tables = new Map<number, Float32Array>();

/** Exponential decay: an event's weight after each whole number of days. */
export function decayTable(halfLife: number): Float32Array {
  return getOrCreate(tables, halfLife, () => {
    const [table, daily] = [new Float32Array(LONGEST_AGE_DAYS + 1), 2 ** (-1 / halfLife)];
    for (let days = 0, weight = 1; days < table.length; days++, weight *= daily) table[days] = weight;
    return table;
  });
}

/** Never negative: a tracker's dates come in any order, and some lie after the time asked about. */
export const daysPassed = (from: number, to: number): number => Math.max(0, to - from) / DAY;

/** An index into a decay table. */
export function daysBetween(earlier: number, later: number): number {
  const days = (later - earlier) * PER_DAY;
  return days <= 0 ? 0 : days >= LONGEST_AGE_DAYS ? LONGEST_AGE_DAYS : days | 0;
}
