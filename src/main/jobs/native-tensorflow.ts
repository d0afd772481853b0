import { createRequire } from 'node:module';
import util from 'node:util';

export function loadNativeTensorFlow(): void {
  // tfjs-node calls these two, which Node 23 removed.
  Object.assign(util, {
    isArray: Array.isArray,
    isNullOrUndefined: (value: unknown) => value === null || value === undefined,
  });
  process.env.TF_CPP_MIN_LOG_LEVEL ??= '2';
  try {
    createRequire(import.meta.url)('@tensorflow/tfjs-node');
  } catch (error) {
    const isAbsent =
      (error as NodeJS.ErrnoException).code === 'MODULE_NOT_FOUND' || /can not be found/.test(String(error));
    throw isAbsent ? new Error('the optional package @tensorflow/tfjs-node is not installed or not built.') : error;
  }
}
