import { existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { z } from 'zod';
import type { RecentProject } from '../../shared/views';
import { projectName } from './project';

const MOST_REMEMBERED = 8;

const listIn = (dataFolder: string): string => join(dataFolder, 'recent-projects.json');

export function recentProjects(dataFolder: string): RecentProject[] {
  try {
    const paths = z.array(z.string()).parse(JSON.parse(readFileSync(listIn(dataFolder), 'utf8')));
    return paths.filter((path) => existsSync(path)).map((path) => ({ path, name: projectName(path) }));
  } catch {
    return [];
  }
}

export function rememberProject(dataFolder: string, path: string): void {
  const paths = new Set([path, ...recentProjects(dataFolder).map((project) => project.path)]);
  try {
    mkdirSync(dataFolder, { recursive: true });
    writeFileSync(listIn(dataFolder), JSON.stringify([...paths].slice(0, MOST_REMEMBERED)));
  } catch {
    // The list is a convenience, and must not keep a project from opening.
  }
}
