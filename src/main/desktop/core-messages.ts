import type { Secrets } from '../../shared/sync';
import type { Host } from '../app/host';

export type CoreFolders = Pick<Host, 'resourcesFolder' | 'projectsFolder' | 'dataFolder'>;

export type ToCore =
  | { type: 'call'; id: number; method: unknown; input: unknown }
  /** Comes with the port of a compute process that the core asked for. */
  | { type: 'compute' }
  /** Answers `find-key`. */
  | { type: 'key'; secrets: Secrets | undefined }
  | { type: 'close' };

export type FromCore =
  | { type: 'reply'; id: number; json: string }
  | { type: 'launch-compute'; needsWebGpu: boolean }
  | { type: 'find-key'; address: string }
  | { type: 'keep-key'; address: string; secrets: Secrets };
