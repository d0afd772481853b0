import { z } from 'zod';
import { UserError } from './errors';

export const TRACKER_NAMES = { bugzilla: 'Bugzilla', jira: 'Jira', github: 'GitHub' };

export type TrackerKind = keyof typeof TRACKER_NAMES;

export const trackerKindSchema = z.enum(Object.keys(TRACKER_NAMES) as TrackerKind[]);

/** Any address in the tracker, and who the lead is to it. */
export interface Access {
  url: string;
  apiKey?: string;
  email?: string;
}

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

/** The address of a Bugzilla's front page, from that of any page that the lead may paste. */
export function bugzillaAddress(typed: string): string {
  const text = /^[a-z]+:\/\//i.test(typed) ? typed : `https://${typed}`;
  const url = URL.canParse(text) ? new URL(text) : null;
  if (!url || !/^https?:$/.test(url.protocol))
    throw new UserError('That is not a web address; give the one that your Bugzilla opens at.');
  return url.origin + url.pathname.replace(/\/(rest(\.cgi)?(\/.*)?|[^/]*\.cgi|home)?$/, '').concat('/');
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
