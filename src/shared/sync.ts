import { z } from 'zod';
import { UserError } from './errors';

export const TRACKER_NAMES = { bugzilla: 'Bugzilla', jira: 'Jira', github: 'GitHub' };

export type TrackerKind = keyof typeof TRACKER_NAMES;

export const trackerKindSchema = z.enum(Object.keys(TRACKER_NAMES) as TrackerKind[]);

export interface Secrets {
  apiKey: string;
  /** The account that the key belongs to, where the tracker asks for it. */
  email?: string;
}

/** Any address in the tracker, and who the lead is to it. */
export interface Access extends Partial<Secrets> {
  url: string;
}

export const syncSourceSchema = z.object({
  url: z.string().trim().min(1).max(2000),
  /** None means those that the address names, or else all. */
  products: z.array(z.string().trim().min(1)).default([]),
  /** Only bugs that changed in so many years. Null means all, and leaving it out means as in the last sync. */
  years: z.number().positive().max(100).nullish(),
});

export type SyncSource = z.infer<typeof syncSourceSchema>;

/** A pass that has begun: what it asks for, how far it has come, and where its account's cursor moves once it ends. */
const passSchema = z.object({
  account: z.string(),
  since: z.number().nullable(),
  position: z.string().nullable(),
  startedAt: z.number(),
});

export type SyncPass = z.infer<typeof passSchema>;

export const syncStateSchema = syncSourceSchema.extend({
  years: z.number().nullable().catch(null),
  /** By account, the time on the tracker's clock before which every change that it can see has been fetched. */
  cursors: z.record(z.string(), z.number()).catch({}),
  pass: passSchema.nullable().catch(null),
  /** Open bugs that were moved out of the products, and are still followed. */
  strays: z.array(z.string()).catch([]),
});

export type SyncState = z.infer<typeof syncStateSchema>;

/** An address as the lead may type or paste it. */
export function webAddress(typed: string): URL {
  const text = /^[a-z]+:\/\//i.test(typed.trim()) ? typed.trim() : `https://${typed.trim()}`;
  const url = URL.canParse(text) ? new URL(text) : null;
  if (!url || !/^https?:$/.test(url.protocol))
    throw new UserError('That is not a web address; give the one that your tracker opens at.');
  return url;
}

/** How to make a key with the least rights. */
export interface KeyGuide {
  text: string;
  url: string;
  asksEmail: boolean;
  /** What the tracker calls its products; null if it has none. */
  productsLabel: string | null;
}

export interface FoundTracker {
  name: string;
  address: string;
  guide: KeyGuide;
  /** The products that the address names. */
  chosen: string[];
  /** All that the server shows, if it was asked. */
  products: string[];
  /** Why it would not let us in. */
  problem: string | null;
}

export interface TrackerStatus {
  /** Where the tracker lists everything changed since the mirror's last activity. */
  nextExportUrl: string | null;
  trackerUrl: string | null;
  trackerName: string;
  /** The kinds of decision that the tracker has no counterpart for. */
  cannotTake: string[];
  closingResolutions: string[];
  syncSource: SyncSource | null;
}

export interface AssignLink {
  login: string;
  bugs: string[];
  url: string;
}
