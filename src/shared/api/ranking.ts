import { z } from 'zod';
import { BACKEND_NAMES, type BackendInUse, type BackendSurvey } from '../backends';
import { type Evaluation, experimentSchema } from '../evaluation';
import { modelNameSchema as model, trainingOptionsSchema } from '../models';
import type { RepositoryView } from '../repository';
import type { AnswerHeat, PlannedBug, Related, Suggestion } from '../suggestions';
import { placeSchema } from '../team';
import { id, ids, nothing, path, type Started } from './fields';

const rankingOptions = {
  model: model.optional(),
  top: z.int().positive().default(5),
  explain: z.boolean().default(false),
  /** Answer "will the reporter fix it?" and "if not, who?" separately. */
  reporterApart: z.boolean().default(false),
};

export const rankingRequests = {
  backend: nothing,
  surveyBackends: nothing,
  /** Otherwise ranking takes WebAssembly, and a long run moves to the GPU. */
  rankOn: z.object({ backend: z.enum(BACKEND_NAMES) }),
  startTraining: trainingOptionsSchema.extend({ model: model.default('fusion') }),
  /** `forAccuracy` keeps the result for the Accuracy screen instead of the Lab. */
  startEvaluation: experimentSchema.extend({ forAccuracy: z.boolean().default(false) }),
  evaluation: nothing,
  experiment: nothing,
  chooseModel: z.object({ model }),

  repository: nothing,
  startReadingRepository: z.object({ path, ref: z.string().trim().min(1).max(300).default('HEAD') }),
  forgetRepository: nothing,
  setCommitAuthor: z.object({ email: z.string().max(300), login: z.string().min(1).max(300).nullable() }),

  related: z.object({ id, top: z.int().positive().default(5) }),
  suggest: z.object({ ids, ...rankingOptions }),
  /** The heatmap for an answer other than a person. */
  heat: z.object({
    id,
    answer: z.discriminatedUnion('kind', [
      z.object({ kind: z.literal('duplicate'), id }),
      placeSchema.extend({ kind: z.literal('component') }),
      z.object({ kind: z.literal('label'), name: z.string() }),
    ]),
  }),
  suggestForFile: z.object({ path, ...rankingOptions }),
  suggestForDraft: z.object({
    draft: placeSchema.extend({
      summary: z.string().max(10_000),
      description: z.string().max(1_000_000),
      reporter: z.string(),
    }),
    ...rankingOptions,
  }),
  /** `includeUnsure` also plans guesses, and `steps` proposes every kind of step instead of assignments alone. */
  plan: z.object({ ids, includeUnsure: z.boolean().default(false), steps: z.boolean().default(false) }),
};

export interface RankingResults {
  backend: BackendInUse;
  surveyBackends: BackendSurvey;
  startTraining: Started;
  startEvaluation: Started;
  evaluation: Evaluation | null;
  experiment: Evaluation | null;
  repository: RepositoryView | null;
  startReadingRepository: Started;
  related: Related;
  suggest: Suggestion[];
  heat: AnswerHeat;
  suggestForFile: Suggestion[];
  suggestForDraft: Suggestion;
  plan: PlannedBug[];
}
