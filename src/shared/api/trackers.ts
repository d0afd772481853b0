import { z } from 'zod';
import type { AccountView } from '../records';
import { syncSourceSchema } from '../sync';
import { nothing, path, type Started } from './fields';

const apiKey = z.string().trim().max(500).optional();

/** How to reach the project's tracker. */
export const accessSchema = z.object({ url: z.string(), apiKey });

export const trackerRequests = {
  /** Without a source, from where the project last synced. */
  startSync: z.object({ source: syncSourceSchema.optional(), apiKey, into: path.optional() }),
  setTrackerUrl: z.object({ url: z.url({ protocol: /^https?$/ }) }),

  accounts: nothing,
};

export interface TrackerResults {
  startSync: Started;
  accounts: AccountView[];
}
