import { join } from 'node:path';
import type { Handlers, requests, ValidInput } from '../../shared/api';
import { PROJECT_EXTENSION } from '../../shared/project-extension';
import { createTask } from '../../shared/task';
import { listSteps } from '../store/journal';
import { saveSetting } from '../store/settings';
import { listFiles } from '../trackers/sources';
import { trackerHandlers } from './mirroring/handlers';
import { importFiles } from './mirroring/importing';
import { nameAfterExport } from './mirroring/project-names';
import { trackerStatus } from './mirroring/status';
import { takeBackImport } from './mirroring/taking-back';
import { oversightHandlers } from './oversight/handlers';
import { rankingHandlers } from './ranking/handlers';
import { update } from './refreshing';
import { setPreferences, setSettings } from './settings';
import { projectStatus } from './status';
import { teamHandlers } from './team/handlers';
import { choices } from './team/roster';
import { bugDetail, stepItems } from './triage/browsing';
import { decide, withdraw } from './triage/deciding';
import { assignLinks, exportDecisions } from './triage/exporting';
import { turn } from './triage/journal';
import { finishMeeting, meetingRecap } from './triage/meeting';
import { mergeConflicts, mergeProject, resolveMergeConflict } from './triage/merging';
import { outbox } from './triage/outbox';
import { listQueue, queueSizes, rowsOf } from './triage/queue';
import { sendDecisions } from './triage/sending';
import type { Workspace } from './workspace';

const SAMPLE = { exportName: 'sample-export.xml.gz', projectName: 'Lanternfish' };
const LOG_LENGTH = 500;

/** Routes each call to its service. */
export function createHandlers(workspace: Workspace): Handlers<typeof requests> {
  const { host, jobs, log, profile, onProject, thenRefresh } = workspace;
  const trackers = trackerHandlers(workspace);

  function startImport({ paths, into }: ValidInput<'startImport'>): Promise<{ jobId: number }> {
    const files = listFiles(paths);
    const name = nameAfterExport(paths[0]);
    return workspace.startFilling('Importing', { into, name }, (project, task, isNew) =>
      importFiles(project, files, task, isNew),
    );
  }

  return {
    ...rankingHandlers(workspace),
    ...trackers,
    ...oversightHandlers(workspace, {
      importFiles: (paths) => startImport({ paths, into: workspace.project.path }),
      sync: async (url) =>
        trackers.startSync({ source: { products: [], ...trackerStatus(workspace.project).syncSource, url } }),
    }),
    ...teamHandlers(workspace),
    status: () => ({ project: workspace.current && projectStatus(workspace.current), jobs: jobs.list() }),
    recentProjects: () => profile.recentProjects(),
    openProject: ({ path }) => workspace.open(path),
    openSample() {
      const files = listFiles([join(host.resourcesFolder, SAMPLE.exportName)]);
      const into = join(host.dataFolder, SAMPLE.projectName + PROJECT_EXTENSION);
      return workspace.startFilling('Importing', { into, name: SAMPLE.projectName }, (project, task) => {
        saveSetting(project.db, 'isSample', true);
        return importFiles(project, files, task);
      });
    },
    closeProject: () => workspace.close(),
    backUp: onProject((project, { path }) => project.backUp(path)),
    setPreferences: thenRefresh(setPreferences),
    setSettings: thenRefresh((project, settings) => setSettings(project, profile, settings)),
    setLeadName: ({ name }) => profile.rename(name),
    startImport,
    takeBackImport: thenRefresh(takeBackImport),
    startUpdate: onProject((project) => jobs.start('update', 'Updating', (control) => update(project, control))),
    startSending: onProject((project, request) =>
      jobs.start('sending', 'Sending', ({ signal, onProgress }) =>
        sendDecisions(project, request, createTask(signal, onProgress)).finally(
          () => signal.aborted || workspace.refresh(project),
        ),
      ),
    ),
    logFilePath() {
      log.note('log opened');
      return { path: log.path };
    },
    logFailure: (error) => log.noteFailure('window', error),
    awaitJob: ({ id }) => jobs.ended(id),
    cancelJob: ({ id }) => jobs.cancel(id),
    dismissJob: ({ id }) => jobs.dismiss(id),
    queue: onProject(listQueue),
    queueSizes: onProject((project) => queueSizes(project)),
    rows: onProject((project, { ids }) => rowsOf(project, ids)),
    bug: onProject((project, { id }) => bugDetail(project, id)),
    choices: onProject(choices),
    decide: onProject((project, { decisions }) => decide(project, decisions)),
    withdraw: onProject(withdraw),
    undo: thenRefresh((project) => turn(project, 'undo')),
    redo: thenRefresh((project) => turn(project, 'redo')),
    log: onProject(({ db }) => listSteps(db, LOG_LENGTH)),
    stepItems: onProject((project, { id }) => stepItems(project, id)),
    meetingRecap: onProject(meetingRecap),
    finishMeeting: onProject(finishMeeting),
    mergeProject: thenRefresh((project, { path }) => mergeProject(project, path)),
    mergeConflicts: onProject(mergeConflicts),
    resolveMergeConflict: thenRefresh((project, { id, keep }) => resolveMergeConflict(project, id, keep)),
    outbox: onProject(outbox),
    exportDecisions: onProject(exportDecisions),
    assignLinks: onProject(assignLinks),
  };
}
