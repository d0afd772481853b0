import { closeSync, existsSync, fsyncSync, openSync, renameSync, rmSync } from 'node:fs';
import { UserError } from '../../shared/errors';
import type { Database } from './sqlite';
import { unusedProjectPath } from './unused-path';

/** A path beside the project that nothing has yet. */
export function backupPath(project: string, label: string): string {
  return unusedProjectPath(`${project.replace(/\.whofix$/, '')} ${label}`);
}

/** The copy gets its name only once it is whole and on the disk. */
export function backUp(db: Database, path: string): void {
  if (existsSync(path)) throw new UserError(`There is already a file at ${path}; choose another name.`);
  const partial = `${path}-partial`;
  try {
    const file = openSync(partial, 'w');
    try {
      db.prepare('vacuum into ?').run(partial);
      fsyncSync(file);
    } finally {
      closeSync(file);
    }
    renameSync(partial, path);
  } finally {
    rmSync(partial, { force: true });
  }
}
