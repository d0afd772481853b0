import { requests, type ValidInput } from '../../../shared/api';
import { titleOf } from '../../../shared/models';
import { createTask } from '../../../shared/task';
import { getSetting } from '../../store/settings';
import type { JobBoard } from '../job-board';
import type { Project } from '../project';
import { forecastsAreStale, refreshForecasts } from './forecasting';
import { defaultModel, rankerOf, train, usableModel } from './models';

const FORECAST_TITLE = 'Ranking the queue';

/** Keeps the default model and the queue's forecasts current, without being asked. */
export class AutoUpdate {
  /** What Fusion was last asked to learn, so that a failure or a cancel is not tried over and over. */
  private attempted = '';

  constructor(private readonly jobs: JobBoard) {}

  /** `first` is work that should not wait for the training. */
  startTraining(
    project: Project,
    options: ValidInput<'startTraining'>,
    first?: () => Promise<unknown>,
  ): { jobId: number } {
    const title = `Training ${titleOf(options.model)}`;
    return this.thenCatchUp(
      project,
      this.jobs.start('training', title, async (control) => {
        await first?.().catch(() => {});
        return train(project, options, control);
      }),
    );
  }

  /** A script says what it wants done, so this acts only for a person at the interface. */
  catchUp(project: Project): void {
    if (!project.host.isInteractive || getSetting(project.db, 'bugCount') === 0) return;
    if (this.jobs.isRunning('training', `Training ${titleOf('fusion')}`) || this.jobs.isRunning('forecast')) return;
    const needed = Math.max(project.historyRevision, usableModel(project, 'atten-crnn')?.revision ?? 0);
    const isCurrent = (usableModel(project, 'fusion')?.revision ?? 0) > needed;
    if (!isCurrent && this.attempted !== `${project.path} ${needed}`) {
      this.attempted = `${project.path} ${needed}`;
      // The model in use takes in a new import sooner than training does.
      this.startTraining(project, requests.startTraining.parse({}), () => rankerOf(project, defaultModel(project)));
    } else if (forecastsAreStale(project)) {
      this.thenCatchUp(
        project,
        this.jobs.start('forecast', FORECAST_TITLE, ({ signal, onProgress }) =>
          refreshForecasts(project, createTask(signal, onProgress)),
        ),
      );
    }
  }

  private thenCatchUp(project: Project, started: { jobId: number }): { jobId: number } {
    this.jobs.whenDone(started.jobId, () => this.catchUp(project));
    return started;
  }
}
