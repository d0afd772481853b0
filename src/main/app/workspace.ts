import { existsSync, mkdirSync } from 'node:fs';
import { basename, dirname, join, resolve } from 'node:path';
import { UserError } from '../../shared/errors';
import { createTask } from '../../shared/task';
import { getSetting, setSetting, write } from '../store/settings';
import { listFiles } from '../trackers/sources';
import type { Host } from './host';
import { importFiles } from './importing';
import { JobBoard } from './job-board';
import { PROJECT_EXTENSION, Project } from './project';
import { rememberProject } from './recent-projects';

const SAMPLE = { exportName: 'sample-export.xml.gz', projectName: 'Lanternfish' };

/** The open project, and the jobs that run on it. */
export class Workspace {
  readonly jobs = new JobBoard();
  current: Project | null = null;

  constructor(readonly host: Host) {}

  get project(): Project {
    if (!this.current) throw new UserError('No project is open.');
    return this.current;
  }

  async open(path: string): Promise<void> {
    const project = new Project(resolve(path), { mayCreate: false });
    await this.close();
    this.adopt(project);
  }

  async close(): Promise<void> {
    await this.jobs.stop();
    this.current?.close();
    this.current = null;
  }

  /** Imports into the project at `into`, else the open one, else a new one. Returns the job's id. */
  async startImport(paths: string[], into?: string, prepare?: (project: Project) => void): Promise<number> {
    const files = listFiles(paths);
    // Real bugs never go into the invented project.
    const open = this.current && !getSetting(this.current.db, 'isSample') ? this.current.path : undefined;
    const path = resolve(into ?? open ?? this.freshPath(paths[0]));
    if (this.current && this.current.path !== path) await this.close();

    return this.jobs.start('import', 'Importing', async ({ signal, onProgress }) => {
      const isNew = !existsSync(path);
      mkdirSync(dirname(path), { recursive: true });
      const project = this.current ?? new Project(path, { mayCreate: true });
      try {
        const summary = await importFiles(project.db, files, createTask(signal, onProgress));
        prepare?.(project);
        if (project !== this.current) this.adopt(project);
        return summary;
      } catch (error) {
        if (project !== this.current) project[isNew ? 'closeAndDelete' : 'close']();
        throw error;
      }
    });
  }

  openSample(): Promise<number> {
    const { resourcesFolder, dataFolder } = this.host;
    return this.startImport(
      [join(resourcesFolder, SAMPLE.exportName)],
      join(dataFolder, SAMPLE.projectName + PROJECT_EXTENSION),
      ({ db }) => write(db, () => setSetting(db, 'isSample', true)),
    );
  }

  private adopt(project: Project): void {
    this.current = project;
    if (this.host.isInteractive && !getSetting(project.db, 'isSample'))
      rememberProject(this.host.dataFolder, project.path);
  }

  private freshPath(exportPath: string): string {
    const name = basename(exportPath).replace(/(\.(xml|jsonl?|csv|cgi|txt|gz|tgz|tar|zip|zst))+$/i, '') || 'project';
    for (let copy = 1; ; copy++) {
      const path = join(this.host.projectsFolder, `${name}${copy > 1 ? ` ${copy}` : ''}${PROJECT_EXTENSION}`);
      if (!existsSync(path)) return path;
    }
  }
}
