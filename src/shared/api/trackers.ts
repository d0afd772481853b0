import { z } from 'zod';
import { type MeaningView, readingSchema, termKindSchema } from '../meaning';
import type { AccountView } from '../records';
import { type FoundTracker, syncSourceSchema } from '../sync';
import { nothing, path, type Started } from './fields';

const apiKey = z.string().trim().max(2000).optional();
const email = z.string().trim().max(300).optional();

/** How to reach the project's tracker. */
export const accessSchema = z.object({ url: z.string(), apiKey, email });

export const trackerRequests = {
  /** Without a source, from where the project last synced. */
  startSync: z.object({ source: syncSourceSchema.optional(), apiKey, email, into: path.optional() }),
  guessTracker: z.object({ url: z.string() }),
  /** Asks the server. */
  findTracker: accessSchema,
  setTrackerUrl: z.object({ url: z.url({ protocol: /^https?$/ }) }),

  accounts: nothing,
  meaning: nothing,
  /** Null takes a correction back. */
  setTerm: z.object({ kind: termKindSchema, name: z.string(), reading: readingSchema.nullable() }),
  setComponentSource: z.object({ source: z.string().nullable() }),
};

export interface TrackerResults {
  startSync: Started;
  guessTracker: FoundTracker | null;
  findTracker: FoundTracker;
  accounts: AccountView[];
  meaning: MeaningView;
}
