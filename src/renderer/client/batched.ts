import { useQuery } from '@tanstack/react-query';
import DataLoader from 'dataloader';
import type { QueueRow } from '../../shared/queue';
import { call } from './core';

// Each row asks for itself, and all that ask together share one call.
const options = { cache: false, maxBatchSize: 40 };

const rows = new DataLoader<string, QueueRow | null>(async (ids) => {
  const found = new Map((await call('rows', { ids: [...ids] })).map((row) => [row.id, row]));
  return ids.map((id) => found.get(id) ?? null);
}, options);

/** Undefined while it loads, and null if the project has no such bug. */
export function useRow(id: string): QueueRow | null | undefined {
  return useQuery({ queryKey: ['core', 'row', id], queryFn: () => rows.load(id) }).data;
}
