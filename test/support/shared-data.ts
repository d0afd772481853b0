import { existsSync } from 'node:fs';
import { resolve } from 'node:path';

/** Real exports hold real names, so they lie beside the checkout and never in it. */
export const sharedPath = (...parts) => resolve(process.env.WHOFIX_SHARED ?? '../shared', ...parts);
export const hasSharedData = existsSync(sharedPath('samples/EXPECTED.json'));
export const NO_SHARED_DATA = 'the folder of real exports (WHOFIX_SHARED, by default ../shared) is absent';
