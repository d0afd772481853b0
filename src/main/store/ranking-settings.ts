import { z } from 'zod';
import type { Evaluation } from '../../shared/evaluation';
import { modelNameSchema } from '../../shared/models';

const evaluation = z.custom<Evaluation | null>((value) => Array.isArray(Object(value).models)).catch(null);

export const RANKING_SETTINGS = {
  /** The last replay of the model in use, and the last evaluation of any kind. */
  evaluation,
  experiment: evaluation,
  modelInUse: modelNameSchema.nullable().catch(null),
  /** Which model, and which history, the forecasts came from. */
  forecastSource: z.string().catch(''),
};
