import { z } from 'zod';

export const syncSourceSchema = z.object({
  url: z.string().trim().min(1).max(2000),
  /** None means all. */
  products: z.array(z.string().trim().min(1)).default([]),
});

export type SyncSource = z.infer<typeof syncSourceSchema>;

export const syncStateSchema = syncSourceSchema.extend({
  /** Everything changed before this time, on the tracker's clock, has been fetched. */
  since: z.number().nullable(),
  /** A pass that has begun: the last bug stored, and where `since` moves once the pass ends. */
  pass: z.object({ afterId: z.number(), startedAt: z.number() }).nullable(),
});

export type SyncState = z.infer<typeof syncStateSchema>;

/** `sending` outlives a send only if the answer was lost; the next send finds out what happened. */
export interface Delivery {
  state: 'sending' | 'sent' | 'conflict' | 'failed';
  detail: string;
}

export interface OutboxItem {
  origin: string;
  bug: string;
  summary: string;
  action: string;
  /** The text that would be posted, if any. */
  comment: string | null;
  delivery: Delivery | null;
}
