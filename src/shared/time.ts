/** Every time in Whofix is milliseconds since 1970, UTC. */
export const MINUTE = 60_000;
export const HOUR = 60 * MINUTE;
export const DAY = 24 * HOUR;
export const WEEK = 7 * DAY;

const MONTHS = 'January February March April May June July August September October November December'.split(' ');

export function isoTime(time: number | null): string | null {
  return time === null ? null : new Date(time).toISOString().replace(/\.\d+Z$/, 'Z');
}

/** Leave and snooze go by the lead's own calendar, so these two use the local zone. */
export function calendarDay(time: number): string {
  return new Date(time - new Date(time).getTimezoneOffset() * MINUTE).toISOString().slice(0, 10);
}

export function startOfDay(day: string): number {
  return new Date(`${day}T00:00`).getTime();
}

/** "3 March", with the year if it is not this one. */
export function spokenDay(time: number): string {
  const isThisYear = new Date(time).getFullYear() === new Date().getFullYear();
  const day = new Date(time);
  return `${day.getDate()} ${MONTHS[day.getMonth()]}${isThisYear ? '' : ` ${day.getFullYear()}`}`;
}
