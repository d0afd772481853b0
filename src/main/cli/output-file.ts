import { closeSync, openSync, readSync, statSync, writeFileSync } from 'node:fs';
import { UserError } from '../../shared/errors';
import { PROJECT_EXTENSION } from '../../shared/project-extension';

const DATABASE_HEADER = 'SQLite format 3';

function isDatabase(path: string): boolean {
  if (!statSync(path, { throwIfNoEntry: false })?.isFile()) return false;
  const [file, start] = [openSync(path, 'r'), Buffer.alloc(DATABASE_HEADER.length)];
  try {
    readSync(file, start);
  } finally {
    closeSync(file);
  }
  return start.toString() === DATABASE_HEADER;
}

/** Never over a project, whatever it is called, nor over the files that SQLite keeps beside one. */
export function writeOutput(path: string, text: string): void {
  if (path.endsWith(PROJECT_EXTENSION) || isDatabase(path) || isDatabase(path.replace(/-(wal|shm|journal)$/, '')))
    throw new UserError('That would write over a project; choose another --output.');
  writeFileSync(path, text);
}
