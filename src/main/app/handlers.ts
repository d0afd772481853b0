import { basename, join } from 'node:path';
import type { Handlers, requests } from '../../shared/api';
import { createTask } from '../../shared/task';
import { listSteps } from '../store/journal';
import { saveSetting } from '../store/settings';
import { listFiles } from '../trackers/sources';
import { trackerHandlers } from './mirroring/handlers';
import { importFiles } from './mirroring/importing';
import { PROJECT_EXTENSION } from './project';
import { rankingHandlers } from './ranking/handlers';
import { projectStatus } from './status';
import { teamHandlers } from './team/handlers';
import { choices } from './team/roster';
import { bugDetail } from './triage/browsing';
import { decide, withdraw } from './triage/deciding';
import { assignLinks, exportDecisions } from './triage/exporting';
import { turn } from './triage/journal';
import { mergeConflicts, mergeProject, resolveMergeConflict } from './triage/merging';
import { finishMeeting, listQueue, queueSizes, rowsOf } from './triage/queue';
import { outbox, sendDecisions } from './triage/sending';
import type { Workspace } from './workspace';

const SAMPLE = { exportName: 'sample-export.xml.gz', projectName: 'Lanternfish' };
const LOG_LENGTH = 500;
const EXPORT_ENDINGS = /(\.(xml|jsonl?|csv|cgi|txt|gz|tgz|tar|zip|zst))+$/i;

/** Routes each call to its service. */
export function createHandlers(workspace: Workspace): Handlers<typeof requests> {
  const { host, jobs, profile, onProject, thenRefresh } = workspace;
  return {
    ...rankingHandlers(workspace),
    ...trackerHandlers(workspace),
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
    setPreferences: onProject(({ db }, preferences) => saveSetting(db, 'preferences', preferences)),
    setLeadName: ({ name }) => profile.rename(name),
    startImport({ paths, into }) {
      const files = listFiles(paths);
      const name = basename(paths[0]).replace(EXPORT_ENDINGS, '');
      return workspace.startFilling('Importing', { into, name }, (project, task, isNew) =>
        importFiles(project, files, task, isNew),
      );
    },
    startSending: onProject((project, request) =>
      jobs.start('sending', 'Sending', ({ signal, onProgress }) =>
        sendDecisions(project, request, createTask(signal, onProgress)),
      ),
    ),
    cancelJob: ({ id }) => jobs.cancel(id),
    dismissJob: ({ id }) => jobs.dismiss(id),
    queue: onProject(listQueue),
    queueSizes: onProject(queueSizes),
    rows: onProject((project, { ids }) => rowsOf(project, ids)),
    bug: onProject((project, { id }) => bugDetail(project, id)),
    choices: onProject(choices),
    decide: onProject((project, { decisions }) => decide(project, decisions)),
    withdraw: onProject((project, { id }) => withdraw(project, id)),
    undo: thenRefresh((project) => turn(project, 'undo')),
    redo: thenRefresh((project) => turn(project, 'redo')),
    log: onProject(({ db }) => listSteps(db, LOG_LENGTH)),
    finishMeeting: onProject(finishMeeting),
    mergeProject: thenRefresh((project, { path }) => mergeProject(project, path)),
    mergeConflicts: onProject(mergeConflicts),
    resolveMergeConflict: thenRefresh((project, { id, keep }) => resolveMergeConflict(project, id, keep)),
    outbox: onProject(outbox),
    exportDecisions: onProject(exportDecisions),
    assignLinks: onProject(assignLinks),
  };
}
