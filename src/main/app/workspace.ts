import { existsSync, mkdirSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import { UserError } from '../../shared/errors';
import type { ImportSummary } from '../../shared/imports';
import { createTask, type Task } from '../../shared/task';
import { getSetting } from '../store/settings';
import { unusedProjectPath } from '../store/unused-path';
import type { Host } from './host';
import { JobBoard } from './job-board';
import { LogFile } from './log-file';
import { betterName } from './mirroring/project-names';
import { Project } from './project';
import { withProjectLock } from './project-lock';
import { AutoUpdate } from './ranking/auto-update';
import { readEvidenceAhead } from './ranking/evidence';
import { completeUpgrade } from './refreshing';
import { UserProfile } from './user-profile';

/** Where new bugs go: the project at `into`, else the open one, else a new one called `name`. */
export interface Destination {
  into: string | undefined;
  name: string;
  /** The job takes the project's lock for each part that it stores, so that a send need not wait for its end. */
  storesInParts?: boolean;
}

/** The open project, and the jobs that run on it. */
export class Workspace {
  readonly log: LogFile;
  readonly jobs: JobBoard;
  readonly profile: UserProfile;
  readonly autoUpdate: AutoUpdate;
  current: Project | null = null;

  constructor(readonly host: Host) {
    this.log = new LogFile(host.dataFolder);
    this.jobs = new JobBoard(this.log);
    this.profile = new UserProfile(host.dataFolder);
    this.autoUpdate = new AutoUpdate(this.jobs);
  }

  get project(): Project {
    if (!this.current) throw new UserError('No project is open.');
    return this.current;
  }

  readonly onProject =
    <In, Out>(service: (project: Project, input: In) => Out): ((input: In) => Out) =>
    (input) =>
      service(this.project, input);

  /** For a change that may leave the model or the forecasts behind. */
  readonly thenRefresh = <In, Out>(service: (project: Project, input: In) => Out): ((input: In) => Out) =>
    this.onProject((project, input) => {
      const result = service(project, input);
      this.refresh(project);
      return result;
    });

  /**
   * Every change to the mirror or the team ends here. Decisions and places have advanced within the change's own
   * write, so that no crash can part them from it; what is left is the models and the forecasts.
   */
  refresh(project: Project): void {
    if (project !== this.current) this.adopt(project);
    this.autoUpdate.catchUp(project);
  }

  async open(path: string): Promise<void> {
    const project = this.load(resolve(path), false);
    await this.close();
    if (this.host.isInteractive) readEvidenceAhead(project);
    this.refresh(project);
  }

  async close(): Promise<void> {
    await this.jobs.stop();
    this.current?.close();
    this.current = null;
  }

  /** Starts a job that adds bugs to a project. A project made for it stays only if it got some. */
  async startFilling(
    title: string,
    { into, name, storesInParts }: Destination,
    fill: (project: Project, task: Task, isNew: boolean, onStored: () => void) => Promise<ImportSummary>,
  ): Promise<{ jobId: number }> {
    if (this.jobs.isRunning('import')) throw new UserError('An import is already under way; wait for it or cancel it.');
    // Real bugs never go into the invented project.
    const open = this.current && !getSetting(this.current.db, 'isSample') ? this.current.path : undefined;
    const chosen = into ?? open;
    const path = chosen ? resolve(chosen) : this.newPath(name || 'project');
    if (this.current && this.current.path !== path) await this.close();

    return this.jobs.start('import', title, ({ signal, onProgress }) => {
      const task = createTask(signal, onProgress);
      mkdirSync(dirname(path), { recursive: true });
      const { dataFolder } = this.host;
      // Imports and syncs take turns under a lock of their own.
      return withProjectLock(dataFolder, `${path} filling`, task, async () => {
        const isNew = !existsSync(path);
        const project = this.current ?? this.load(path, true);
        const work = (): Promise<ImportSummary> =>
          fill(project, task, isNew && project !== this.current, () => this.refresh(project));
        let summary: ImportSummary;
        try {
          summary = await (storesInParts ? work() : withProjectLock(dataFolder, path, task, work));
        } catch (error) {
          if (project !== this.current) project[isNew && project.historyRevision === 0 ? 'closeAndDelete' : 'close']();
          throw error;
        }
        const isUnnamed = !chosen && isNew && project !== this.current;
        this.refresh(isUnnamed ? this.namedAfterTracker(project, name) : project);
        return summary;
      });
    });
  }

  private newPath(name: string): string {
    return resolve(unusedProjectPath(join(this.host.projectsFolder, name)));
  }

  private namedAfterTracker(project: Project, name: string): Project {
    const better = betterName(project, name);
    return better ? this.load(project.closeAndMove(this.newPath(better)), false) : project;
  }

  private load(path: string, mayCreate: boolean): Project {
    const project = new Project(path, this.host, this.profile, { mayCreate });
    try {
      completeUpgrade(project);
      return project;
    } catch (error) {
      project.close();
      throw error;
    }
  }

  private adopt(project: Project): void {
    this.current = project;
    if (this.host.isInteractive && !getSetting(project.db, 'isSample')) this.profile.remember(project.path);
  }
}
