import { createHash } from 'node:crypto';
import { existsSync, mkdirSync, realpathSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import type { Project } from '../project';

/** Kept on this computer, since a project file may come from a stranger and name any address. */
function markOf({ host, path }: Project, address: string): string {
  const name = createHash('sha256')
    .update(`${realpathSync(path)}\n${address}`)
    .digest('hex');
  return join(host.dataFolder, 'confirmed-addresses', name);
}

/** Notes that the lead gave this address for this project, with a key that worked there. */
export function confirmAddress(project: Project, address: string): void {
  const mark = markOf(project, address);
  mkdirSync(dirname(mark), { recursive: true });
  writeFileSync(mark, '');
}

export function isConfirmed(project: Project, address: string): boolean {
  return existsSync(markOf(project, address));
}
