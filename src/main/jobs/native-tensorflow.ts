import { createRequire } from 'node:module';
import util from 'node:util';

const PACKAGES = { native: '@tensorflow/tfjs-node', cuda: '@tensorflow/tfjs-node-gpu' };

export function loadNativeTensorFlow(build: keyof typeof PACKAGES): string {
  // tfjs-node calls these two, which Node 23 removed.
  Object.assign(util, {
    isArray: Array.isArray,
    isNullOrUndefined: (value: unknown) => value === null || value === undefined,
  });
  process.env.TF_CPP_MIN_LOG_LEVEL ??= '2';
  // The cores are shared out a batch at a time, and TensorFlow's own threads would only get in the way.
  process.env.TF_NUM_INTRAOP_THREADS ??= '1';
  // By default oneDNN's operations are on for Intel's processors only. On AMD's they double the speed of a product too.
  process.env.TF_ENABLE_ONEDNN_OPTS ??= '1';
  // Where they are off, this kernel can overrun its buffer on AVX-512.
  process.env.TENSORFLOW_USE_CUSTOM_CONTRACTION_KERNEL ??= 'false';
  try {
    const tf = createRequire(import.meta.url)(PACKAGES[build]);
    if (build === 'cuda' && !tf.backend().isUsingGpuDevice) throw new Error('it finds no GPU with CUDA 11.');
    return 'tensorflow';
  } catch (error) {
    const isAbsent =
      (error as NodeJS.ErrnoException).code === 'MODULE_NOT_FOUND' || /can not be found/.test(String(error));
    throw isAbsent ? new Error(`the optional package ${PACKAGES[build]} is not installed or not built.`) : error;
  }
}
