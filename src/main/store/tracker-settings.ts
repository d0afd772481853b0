import { z } from 'zod';
import { syncStateSchema } from '../../shared/sync';

export const TRACKER_SETTINGS = {
  trackerUrl: z
    .url({ protocol: /^https?$/ })
    .nullable()
    .catch(null),
  sync: syncStateSchema.nullable().catch(null),
};
