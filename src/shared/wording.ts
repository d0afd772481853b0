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
