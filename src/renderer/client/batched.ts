import DataLoader from 'dataloader';
import type { QueueRow } from '../../shared/queue';
import type { Suggestion } from '../../shared/suggestions';
import { call } from './core';

// Each row asks for itself, and all that ask together share one call. The pause lets the open bug go first.
const options = { cache: false, maxBatchSize: 40 };

export const batchedRow = new DataLoader<string, QueueRow>((ids) => call('rows', { ids: [...ids] }), options);

export const batchedSuggestion = new DataLoader<string, Suggestion>(
  (ids) => call('suggest', { ids: [...ids], top: 1, reporterApart: true }),
  {
    ...options,
    batchScheduleFn: (run) => setTimeout(run, 60),
  },
);
