import { z } from 'zod';
import { UserError } from '../../shared/errors';
import type { ModelData } from '../../shared/models';
import { calibrationSchema } from './learning/calibration';
import { Predictor } from './learning/learner';
import { FEATURES } from './people/features';

/** All that training finds. The evidence itself is read afresh from the history. */
export interface Fitted {
  reporter: Predictor;
  handedOver: Predictor;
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
  const predictor = (name: 'reporter' | 'handedOver'): Predictor =>
    new Predictor(arrays[name], arrays[`${name}Standard`], stored[name]);
  return { reporter: predictor('reporter'), handedOver: predictor('handedOver'), adviceWeight: stored.adviceWeight };
}
