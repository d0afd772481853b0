import { z } from 'zod';

/** What the app may do by itself. It belongs to this computer, so that a colleague's project file turns nothing on. */
export const unattendedSchema = z.object({
  /** The address is the one that the lead saw when they turned it on. */
  sync: z
    .object({ url: z.string(), minutes: z.int().min(5).max(1440) })
    .nullable()
    .default(null),
  folder: z.string().trim().min(1).nullable().default(null),
});

export type Unattended = z.infer<typeof unattendedSchema>;

export interface Alert {
  title: string;
  /** It never quotes a restricted bug. */
  text: string;
  ids: string[];
}
