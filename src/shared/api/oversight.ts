import { z } from 'zod';
import { type CleanUpBatch, type Overview, REPORT_FORMATS, type TeamRisks } from '../overview';
import { placeSchema } from '../team';
import type { TrackRecord } from '../track-record';
import { type Alert, type Unattended, unattendedSchema } from '../unattended';
import { nothing } from './fields';

/** Without a place, all of the lead's products. */
const scope = z.object({ place: placeSchema.optional() });

export const oversightRequests = {
  overview: scope,
  teamRisks: nothing,
  overviewBugs: scope.extend({ key: z.string() }),
  report: z.object({ format: z.enum(REPORT_FORMATS).default('html') }),
  trackRecord: nothing,
  cleanUps: nothing,
  unattended: nothing,
  setUnattended: unattendedSchema,
  /** Starts the import or the sync that is due, if one is; when none is under way, gives the alerts not given before. */
  checkUnattended: nothing,
};

export interface OversightResults {
  overview: Overview;
  teamRisks: TeamRisks;
  overviewBugs: string[];
  report: { text: string };
  trackRecord: TrackRecord;
  cleanUps: CleanUpBatch[];
  unattended: Unattended;
  checkUnattended: Alert[];
}
