import { DAY } from '../shared/time';
import { percent } from '../shared/wording';

const dates = new Intl.DateTimeFormat('en-GB', { dateStyle: 'medium' });
const moments = new Intl.DateTimeFormat('en-GB', { dateStyle: 'medium', timeStyle: 'short' });
const spans = new Intl.RelativeTimeFormat('en', { numeric: 'auto' });

export function formatDate(time: number | null): string {
  return time === null ? '' : dates.format(time);
}

/** Without the year, if it is this one. */
export function formatDay(time: number): string {
  return formatDate(time).replace(` ${new Date().getFullYear()}`, '');
}

export function formatAge(time: number): string {
  const days = Math.round((time - Date.now()) / DAY);
  if (days > -60) return spans.format(Math.min(0, days), 'day');
  return days > -730 ? spans.format(Math.round(days / 30.4), 'month') : spans.format(Math.round(days / 365), 'year');
}

export function formatChance(probability: number): string {
  return probability < 0.01 ? '<1%' : percent(Math.min(0.99, probability));
}

export function formatWeight(weight: number): string {
  return `${weight <= -0.005 ? '−' : '+'}${Math.abs(weight).toFixed(2)}`;
}

export function formatMoment(time: number): string {
  return moments.format(time);
}
