import type { ImportSummary } from './views';

export function counted(count: number, noun: string, plural = `${noun}s`): string {
  return `${count.toLocaleString('en')} ${count === 1 ? noun : plural}`;
}

export function roughDuration(seconds: number): string {
  if (seconds < 55) return counted(Math.max(5, Math.round(seconds / 5) * 5), 'second');
  if (seconds < 5400) return counted(Math.round(seconds / 60), 'minute');
  return counted(Math.round(seconds / 3600), 'hour');
}

export function percent(share: number, digits = 0): string {
  return `${(100 * share).toFixed(digits)}%`;
}

export function placeName({ product, component }: { product: string | null; component: string | null }): string {
  return [product, component].filter(Boolean).join(' › ');
}

export function importHeadline({
  bugs,
  added,
  updated,
  closed,
  reopened,
  skipped,
  unapplied,
  conflicts,
}: ImportSummary): string {
  const counts = {
    new: added,
    updated,
    closed,
    reopened,
    skipped,
    'decided but never applied': unapplied,
    'in conflict with a decision': conflicts,
  };
  const parts = Object.entries(counts).flatMap(([label, count]) =>
    count > 0 ? `${count.toLocaleString('en')} ${label}` : [],
  );
  return `Read ${counted(bugs, 'bug')}: ${[...(added + updated === 0 ? ['nothing has changed'] : []), ...parts].join(', ')}`;
}
