import { existsSync } from 'node:fs';
import { PROJECT_EXTENSION } from '../../shared/project-extension';

/** `stem` as a project's path, numbered if a file already has that name. */
export function unusedProjectPath(stem: string): string {
  for (let copy = 1; ; copy++) {
    const path = `${stem}${copy > 1 ? ` (${copy})` : ''}${PROJECT_EXTENSION}`;
    if (!existsSync(path)) return path;
  }
}
