import { z } from 'zod';
import type { ModelData } from '../../shared/models';
import { hashOf } from '../text/hash';
import { TOKENISER_VERSION } from '../text/tokens';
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
  reporter: calibrationSchema,
  handedOver: calibrationSchema,
  adviceWeight: z.number(),
});

export const FUSION_VERSION = hashOf([TOKENISER_VERSION, ...FEATURES.map(({ name }) => name)].join());

export function toData({ reporter, handedOver, adviceWeight }: Fitted): ModelData {
  return {
    settings: {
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
  const predictor = (name: 'reporter' | 'handedOver'): Predictor =>
    new Predictor(arrays[name], arrays[`${name}Standard`], stored[name]);
  return { reporter: predictor('reporter'), handedOver: predictor('handedOver'), adviceWeight: stored.adviceWeight };
}
