import { nodeRuntime } from '../jobs/node-runtime';
import type { FromCompute, Link, ToCompute } from '../jobs/protocol';
import { type HistoryReader, serveWork } from '../jobs/worker';
import { historyVersion } from '../store/history-log';
import { connect } from '../store/sqlite';
import { buildDigest } from './history-digest';
import { buildEvidence } from './ranking/evidence';
import { readHistory } from './read-history';
import { Directory } from './team/directory';

export type { ToCompute };

const readStored: HistoryReader = ({ path, isRecent }, dataFolder) => {
  const db = connect(path, { readonly: true });
  try {
    db.pragma('trusted_schema = off');
    const { history, version } = db.transaction(() => ({
      history: readHistory(db, new Directory(db), isRecent),
      version: historyVersion(db),
    }))();
    async function keepEvidence(): Promise<void> {
      const owner = { path, host: { dataFolder } };
      buildDigest(owner, history, version);
      await buildEvidence(owner, history, version);
    }
    return { history, ...(isRecent && { keepEvidence }) };
  } finally {
    db.close();
  }
};

/** Serves work in a Node process, which ends when the core lets go of it. `entry` is the address of its built script. */
export function serveWorkInNode(link: Link<FromCompute, ToCompute>, entry: string): void {
  // Killed outright, because an orderly exit can hang or abort while a thread is inside native code.
  link.onClose(() => process.kill(process.pid, 'SIGKILL'));
  serveWork(link, (dataFolder) => nodeRuntime(dataFolder, new URL('compute-helper.js', entry)), readStored);
}
