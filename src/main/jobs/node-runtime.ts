import { join } from 'node:path';
import type { Runtime } from '../../ml/runtime';
import { Encoders } from './encoders';
import { loadNativeTensorFlow } from './native-tensorflow';
import { readWordVectors } from './word2vec-file';

/** `dataFolder` is where this computer's own files are kept, apart from any project. */
export function nodeRuntime(dataFolder: string): Runtime {
  const encoders = new Encoders(join(dataFolder, 'encoders'));
  return {
    loadNative: loadNativeTensorFlow,
    readWordVectors,
    installEncoder: (source, mayDownload) => encoders.install(source, mayDownload),
    loadEncoder: (name) => encoders.load(name),
  };
}
