import { z } from 'zod';
import { vocabularySchema } from '../../shared/meaning';
import { syncStateSchema, trackerKindSchema } from '../../shared/sync';

export const TRACKER_SETTINGS = {
  /** Null until an export or a sync has shown it. */
  trackerKind: trackerKindSchema.nullable().catch(null),
  trackerUrl: z
    .url({ protocol: /^https?$/ })
    .nullable()
    .catch(null),
  /** As the stored bugs were last read. */
  vocabulary: vocabularySchema.catch(vocabularySchema.parse({})),
  sync: syncStateSchema.nullable().catch(null),
};
