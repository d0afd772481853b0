import { notifications } from '@mantine/notifications';
import type { PickKind } from '../../shared/bridge';
import { PROJECT_EXTENSION } from '../../shared/project-extension';
import { counted } from '../../shared/wording';
import { attempt, call } from './core';
import { transport } from './transport';

async function merge(path: string): Promise<void> {
  const { taken, conflicts } = await call('mergeProject', { path });
  const advice = conflicts > 0 ? ` Settle ${counted(conflicts, 'conflict')} in the Log.` : '';
  notifications.show({ message: `Merged ${counted(taken, 'change')}.${advice}`, autoClose: 10_000 });
}

/** Exports are imported. A project file is merged into the open project, or else opened. */
async function takePaths(paths: string[]): Promise<void> {
  if (paths.length === 0) return;
  const { project } = await call('status', {});
  if (paths.length > 1 || !paths[0].endsWith(PROJECT_EXTENSION)) await call('startImport', { paths });
  else if (project && !project.isSample) await merge(paths[0]);
  else if (transport.isDesktop) await call('openProject', { path: paths[0] });
  // A browser hands over a copy, and work done in a copy would be lost.
  else throw new Error('A browser cannot open a project file in place; start Whofix with --project instead.');
}

export function takeDroppedFiles(files: File[]): Promise<boolean> {
  return attempt(async () => takePaths(await transport.pathsOf(files)));
}

export function pickFiles(kind: PickKind): Promise<boolean> {
  return attempt(async () => {
    const paths = await transport.pick(kind);
    if (kind === 'project' && paths.length > 0) await call('openProject', { path: paths[0] });
    else await takePaths(paths);
  });
}

export function download(name: string, text: string): void {
  const href = URL.createObjectURL(new Blob([text], { type: 'application/octet-stream' }));
  Object.assign(document.createElement('a'), { href, download: name }).click();
  URL.revokeObjectURL(href);
}
