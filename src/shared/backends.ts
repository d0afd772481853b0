import { UserError } from './errors';

export const BACKEND_TITLES = {
  webgpu: 'WebGPU',
  cuda: 'CUDA',
  native: 'Native TensorFlow',
  wasm: 'WebAssembly',
};

export type BackendName = keyof typeof BACKEND_TITLES;
export const BACKEND_NAMES = Object.keys(BACKEND_TITLES) as BackendName[];
export const BACKEND_CHOICES = ['auto', ...BACKEND_NAMES] as const;
export type BackendChoice = (typeof BACKEND_CHOICES)[number];
export const GPU_BACKENDS: BackendName[] = ['webgpu', 'cuda'];

export class BackendUnavailable extends UserError {}

export interface BackendInUse {
  name: BackendName;
  reason: string;
}

/** What a trial of one back end found. */
export interface BackendTrial {
  name: BackendName;
  /** False too for a software adapter, which is for tests and never a default. */
  isUsable: boolean;
  finding: string;
  /** Of training Atten-CRNN on invented reports; null if it was not timed. */
  bugsPerSecond: number | null;
}

export interface BackendSurvey {
  inUse: BackendInUse;
  trials: BackendTrial[];
}
