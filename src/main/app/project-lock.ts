import { createHash } from 'node:crypto';
import { mkdirSync, realpathSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import type { Task } from '../../shared/task';
import { connect, type Database } from '../store/sqlite';

const POLL_MS = 50;

function tryToLock(lock: Database): boolean {
  try {
    lock.exec('begin immediate');
    return true;
  } catch (error) {
    if (Object(error).code === 'SQLITE_BUSY') return false;
    throw error;
  }
}

/**
 * Runs one import, sync or send at a time on a project, across processes; the project need not exist yet.
 * The lock is SQLite's on an empty file, so the system releases it if its holder dies.
 */
export async function withProjectLock<Value>(
  dataFolder: string,
  projectPath: string,
  task: Task,
  work: () => Promise<Value>,
): Promise<Value> {
  const folder = join(dataFolder, 'locks');
  mkdirSync(folder, { recursive: true });
  const name = join(realpathSync(dirname(projectPath)), basename(projectPath));
  const lock = connect(join(folder, createHash('sha256').update(name).digest('hex').slice(0, 32)), { timeout: 0 });
  try {
    while (!tryToLock(lock)) {
      await task.report({ stage: 'Waiting for another import, sync or send', fraction: 0 });
      await sleep(POLL_MS);
    }
    return await work();
  } finally {
    lock.close();
  }
}
