import { z } from 'zod';
import { decisionSchema, type OutboxItem } from '../decisions';
import { preferencesSchema, type QueueRow, queueQuerySchema } from '../queue';
import type { AssignLink } from '../sync';
import {
  type AppStatus,
  type BugDetail,
  type Choices,
  EXPORT_FORMATS,
  type MergeConflict,
  type QueueList,
  type QueueSizes,
  type RecentProject,
  type StepView,
} from '../views';
import { id, ids, nothing, path, type Started } from './fields';
import { type RankingResults, rankingRequests } from './ranking';
import { type TeamResults, teamRequests } from './team';
import { accessSchema, type TrackerResults, trackerRequests } from './trackers';

/** Every call that an interface can make of the core, with the input that it accepts. */
export const requests = {
  ...rankingRequests,
  ...trackerRequests,
  ...teamRequests,
  status: nothing,
  recentProjects: nothing,
  openProject: z.object({ path }),
  openSample: nothing,
  closeProject: nothing,
  backUp: z.object({ path: path.optional() }),
  setPreferences: preferencesSchema,
  setLeadName: z.object({ name: z.string().trim().min(1).max(100) }),

  /** Into the project at `into`, else the open one, else a new one named after the first file. */
  startImport: z.object({ paths: z.array(path).min(1), into: path.optional() }),
  startSending: accessSchema.extend({ origins: z.array(z.string()) }),
  cancelJob: z.object({ id: z.int() }),
  dismissJob: z.object({ id: z.int() }),
  queue: queueQuerySchema.extend({ limit: z.int().positive().optional() }),
  queueSizes: nothing,
  rows: z.object({ ids }),
  bug: z.object({ id }),
  choices: nothing,
  /** All of them are one step. */
  decide: z.object({ decisions: z.array(z.object({ id, decision: decisionSchema })).min(1) }),
  withdraw: z.object({ id }),
  undo: nothing,
  redo: nothing,
  log: nothing,
  finishMeeting: nothing,
  mergeProject: z.object({ path }),
  mergeConflicts: nothing,
  resolveMergeConflict: z.object({ id, keep: z.enum(['ours', 'theirs']) }),
  outbox: nothing,
  exportDecisions: z.object({
    format: z.enum(EXPORT_FORMATS),
    scope: z.enum(['meeting', 'all']).default('meeting'),
    includeRestricted: z.boolean().default(false),
  }),
  assignLinks: nothing,
};

/** A step of the journal, and the bugs that it concerns. */
type Stepped = { label: string; bugs: string[] };

interface Results extends RankingResults, TrackerResults, TeamResults {
  status: AppStatus;
  recentProjects: RecentProject[];
  backUp: { path: string };
  openSample: Started;
  startImport: Started;
  startSending: Started;
  queue: QueueList;
  queueSizes: QueueSizes;
  rows: QueueRow[];
  bug: BugDetail;
  choices: Choices;
  decide: Stepped;
  undo: Stepped;
  redo: Stepped;
  log: StepView[];
  mergeProject: { taken: number; conflicts: number };
  mergeConflicts: MergeConflict[];
  outbox: OutboxItem[];
  exportDecisions: { text: string; decisions: number; withheld: number };
  assignLinks: AssignLink[];
}

export type Method = keyof typeof requests;
export type Input<Name extends Method> = z.input<(typeof requests)[Name]>;
export type ValidInput<Name extends Method> = z.output<(typeof requests)[Name]>;
export type Result<Name extends Method> = Name extends keyof Results ? Results[Name] : unknown;

/** Errors cross a transport as data, because the bridge strips what an Error carries. */
export type Reply = { ok: true; value: unknown } | { ok: false; error: string };

/** Answers the calls in one part of the API. */
export type Handlers<Requests> = {
  [Name in keyof Requests & Method]: (input: ValidInput<Name>) => Result<Name> | Promise<Result<Name>>;
};
