import { requests, type ValidInput } from '../../../shared/api';
import { type ModelName, titleOf } from '../../../shared/models';
import { createTask } from '../../../shared/task';
import type { JobControl } from '../../jobs/compute';
import { getSetting } from '../../store/settings';
import type { JobBoard } from '../job-board';
import type { Project } from '../project';
import { forecastsAreStale, refreshForecasts } from './forecasting';
import { defaultModel, rankerOf, train } from './models';
import { followRepository } from './repository';
import { inputRevision, modelsDue } from './updating';

const FORECAST_TITLE = 'Ranking the queue';
const trainingTitle = (model: ModelName): string => `Training ${titleOf(model)}`;

/** Keeps the default model and the queue's forecasts current, without being asked. */
export class AutoUpdate {
  /** The trainings started, so that a failure or a cancel is not tried over and over. */
  private readonly attempted = new Set<string>();

  constructor(private readonly jobs: JobBoard) {}

  /** `first` is work that should not wait for the training. */
  startTraining(
    project: Project,
    options: ValidInput<'startTraining'>,
    first?: (control: JobControl) => Promise<unknown>,
  ): { jobId: number } {
    return this.thenCatchUp(
      project,
      this.jobs.start('training', trainingTitle(options.model), async (control) => {
        await first?.(control).catch(() => {});
        return train(project, options, control);
      }),
    );
  }

  /** A script says what it wants done, so this acts only for a person at the interface. */
  catchUp(project: Project): void {
    if (!project.host.isInteractive || getSetting(project.db, 'bugCount') === 0) return;
    const due = modelsDue(project);
    if (due.some((model) => this.jobs.isRunning('training', trainingTitle(model))) || this.jobs.isRunning('forecast'))
      return;
    const attemptOn = (model: ModelName): string => `${project.path} ${model} ${inputRevision(project)}`;
    const model = due.find((name) => !this.attempted.has(attemptOn(name)));
    if (model) {
      this.attempted.add(attemptOn(model));
      // The model in use takes in a new import sooner than training does.
      this.startTraining(project, requests.startTraining.parse({ model }), (control) =>
        followRepository(project, control).then(() => rankerOf(project, defaultModel(project))),
      );
    } else if (forecastsAreStale(project)) {
      this.thenCatchUp(
        project,
        this.jobs.start('forecast', FORECAST_TITLE, ({ signal, onProgress }) =>
          refreshForecasts(project, createTask(signal, onProgress)),
        ),
      );
    }
  }

  thenCatchUp(project: Project, started: { jobId: number }): { jobId: number } {
    this.jobs.whenDone(started.jobId, () => this.catchUp(project));
    return started;
  }
}
