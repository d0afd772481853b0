import { z } from 'zod';
import type { Evaluation } from '../../shared/evaluation';
import { modelNameSchema } from '../../shared/models';

const evaluation = z.custom<Evaluation | null>((value) => Array.isArray(Object(value).models)).catch(null);

export const RANKING_SETTINGS = {
  /** What the Accuracy screen shows, and what the Lab does. */
  evaluation,
  experiment: evaluation,
  modelInUse: modelNameSchema.nullable().catch(null),
  /** `linkedOn` is the data folder of the computer on which the lead gave the path. */
  repository: z
    .object({ path: z.string(), ref: z.string(), head: z.hex(), linkedOn: z.string() })
    .nullable()
    .catch(null),
  /** By address, who the lead has said that a commit's author is. */
  commitAuthors: z.record(z.string(), z.string().nullable()).catch({}),
  /** What the forecasts came from. */
  forecastSource: z.object({ policy: z.string(), evidence: z.string() }).catch({ policy: '', evidence: '' }),
};
