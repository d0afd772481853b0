import { z } from 'zod';
import { UserError } from '../../../shared/errors';
import type { ModelData } from '../../../shared/models';
import { calibrationSchema } from './calibration';
import { FEATURES } from './features';
import { Question } from './question';

/** All that training finds. The evidence itself is read afresh from the history. */
export interface Fitted {
  reporter: Question;
  handedOver: Question;
  adviceWeight: number;
}

const settingsSchema = z.object({
  features: z.array(z.string()),
  reporter: calibrationSchema,
  handedOver: calibrationSchema,
  adviceWeight: z.number(),
});

const FEATURE_NAMES = FEATURES.map(({ name }) => name);

export function toData({ reporter, handedOver, adviceWeight }: Fitted): ModelData {
  return {
    settings: {
      features: FEATURE_NAMES,
      reporter: reporter.calibration,
      handedOver: handedOver.calibration,
      adviceWeight,
    },
    arrays: {
      reporter: reporter.scorer.weights,
      reporterStandard: reporter.standard,
      handedOver: handedOver.scorer.weights,
      handedOverStandard: handedOver.standard,
    },
  };
}

export function fromData({ settings, arrays }: ModelData): Fitted {
  const stored = settingsSchema.parse(settings);
  if (stored.features.join() !== FEATURE_NAMES.join())
    throw new UserError('Fusion was trained by another version of Whofix; train it again.');
  const question = (name: 'reporter' | 'handedOver'): Question =>
    new Question(arrays[name], arrays[`${name}Standard`], stored[name]);
  return { reporter: question('reporter'), handedOver: question('handedOver'), adviceWeight: stored.adviceWeight };
}
