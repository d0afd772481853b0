import type { History } from '../../shared/history';
import { nodeRuntime } from '../jobs/node-runtime';
import type { FromCompute, Link, StoredHistory, ToCompute } from '../jobs/protocol';
import { serveWork } from '../jobs/worker';
import { connect } from '../store/sqlite';
import { readHistory } from './read-history';
import { Directory } from './team/directory';

export type { ToCompute };

function readStored({ path, isRecent }: StoredHistory): History {
  const db = connect(path, { readonly: true });
  try {
    db.pragma('trusted_schema = off');
    return db.transaction(() => readHistory(db, new Directory(db), isRecent))();
  } finally {
    db.close();
  }
}

/** Serves work in a Node process, which ends when the core lets go of it. `entry` is the address of its built script. */
export function serveWorkInNode(link: Link<FromCompute, ToCompute>, entry: string): void {
  // Killed outright, because an orderly exit can hang or abort while a thread is inside native code.
  link.onClose(() => process.kill(process.pid, 'SIGKILL'));
  serveWork(link, (dataFolder) => nodeRuntime(dataFolder, new URL('compute-helper.js', entry)), readStored);
}
