import { z } from 'zod';
import { DECISION_KINDS, decisionSchema } from '../decisions';
import type { LastImport } from '../imports';
import type { OutboxItem } from '../lifecycle';
import { preferencesSchema, type QueueRow, queueQuerySchema } from '../queue';
import type { AssignLink } from '../sync';
import type { MeetingRecap, StepItem, StepResult } from '../views';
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
import { type OversightResults, oversightRequests } from './oversight';
import { type RankingResults, rankingRequests } from './ranking';
import { type TeamResults, teamRequests } from './team';
import { accessSchema, type TrackerResults, trackerRequests } from './trackers';

const selection = z.object({
  scope: z.enum(['meeting', 'all']).default('meeting'),
  includeRestricted: z.boolean().default(false),
});

const leadName = z.string().trim().min(1).max(100);

/** Every call that an interface can make of the core, with the input that it accepts. */
export const requests = {
  ...rankingRequests,
  ...trackerRequests,
  ...oversightRequests,
  ...teamRequests,
  status: nothing,
  recentProjects: nothing,
  openProject: z.object({ path }),
  openSample: nothing,
  closeProject: nothing,
  backUp: z.object({ path: path.optional() }),
  setPreferences: preferencesSchema,
  setLeadName: z.object({ name: leadName }),
  /** All or nothing. An empty address clears it. */
  setSettings: z.object({ preferences: preferencesSchema, leadName, trackerUrl: z.string().trim().max(2000) }),
  logFilePath: nothing,
  /** Only the error's name and where it arose are kept. */
  logFailure: z.object({ name: z.string().max(100), stack: z.string().max(20_000) }),
  takeBackImport: nothing,
  /** Retrains what is due and stores the forecasts, as the window does by itself. */
  startUpdate: nothing,
  /** Into the project at `into`, else the open one, else a new one named after the first file. */
  startImport: z.object({ paths: z.array(path).min(1), into: path.optional() }),
  startSending: accessSchema.extend({ origins: z.array(z.string()) }),
  /** Answers when the job has ended, in whatever way. */
  awaitJob: z.object({ id: z.int() }),
  cancelJob: z.object({ id: z.int() }),
  dismissJob: z.object({ id: z.int() }),
  queue: queueQuerySchema.extend({ limit: z.int().positive().optional() }),
  queueSizes: nothing,
  rows: z.object({ ids }),
  bug: z.object({ id }),
  choices: nothing,
  /** All of them are one step. */
  decide: z.object({ decisions: z.array(z.object({ id, decision: decisionSchema })).min(1) }),
  /** With neither a kind nor an origin, all of the bug's decisions. */
  withdraw: z.object({ id, kind: z.enum(DECISION_KINDS).optional(), origin: z.string().optional() }),
  undo: nothing,
  redo: nothing,
  log: nothing,
  stepItems: z.object({ id: z.int() }),
  meetingRecap: nothing,
  finishMeeting: nothing,
  mergeProject: z.object({ path }),
  mergeConflicts: nothing,
  resolveMergeConflict: z.object({ id, keep: z.enum(['ours', 'theirs']) }),
  outbox: nothing,
  exportDecisions: selection.extend({ format: z.enum(EXPORT_FORMATS) }),
  assignLinks: selection,
};

interface Results extends OversightResults, RankingResults, TrackerResults, TeamResults {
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
  decide: StepResult;
  undo: StepResult;
  redo: StepResult;
  withdraw: StepResult;
  log: StepView[];
  stepItems: StepItem[];
  meetingRecap: MeetingRecap;
  finishMeeting: MeetingRecap;
  logFilePath: { path: string };
  takeBackImport: LastImport;
  startUpdate: Started;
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
