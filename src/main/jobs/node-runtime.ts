import { join } from 'node:path';
import type { Helper, Runtime } from '../../ml/runtime';
import { loadDawn } from './dawn';
import { Encoders } from './encoders';
import { startHelpers } from './helpers';
import { loadNativeTensorFlow } from './native-tensorflow';
import { readWordVectors } from './word2vec-file';

/** `dataFolder` is where this computer's own files are kept, apart from any project. Without a script there are no helpers. */
export function nodeRuntime(dataFolder: string, helperScript?: URL): Runtime {
  const encoders = new Encoders(join(dataFolder, 'encoders'));
  let helpers: Helper[] | undefined;
  return {
    loadNative: loadNativeTensorFlow,
    loadGpu: loadDawn,
    helpers() {
      helpers ??= helperScript ? startHelpers(helperScript) : [];
      return helpers;
    },
    notify: () => {},
    readWordVectors,
    installEncoder: (source, mayDownload) => encoders.install(source, mayDownload),
    loadEncoder: (name) => encoders.load(name),
  };
}
