import { basename, join } from 'node:path';
import type { Method, Result, ValidInput } from '../../shared/api';
import type { BackendInUse } from '../../shared/backends';
import { createTask } from '../../shared/task';
import { listSteps } from '../store/journal';
import { getSetting, saveSetting } from '../store/settings';
import { listFiles } from '../trackers/sources';
import { reportsInFile } from './mirroring/file-reports';
import { importFiles } from './mirroring/importing';
import { outbox, sendDecisions } from './mirroring/sending';
import { syncName, syncProject } from './mirroring/syncing';
import { PROJECT_EXTENSION, type Project } from './project';
import { backendInUse, rankOn, surveyBackends } from './ranking/backends';
import { evaluate } from './ranking/evaluating';
import { chooseModel } from './ranking/models';
import { related } from './ranking/related';
import { storedReports, suggest } from './ranking/suggesting';
import { projectStatus } from './status';
import { addRule, removeRule, setDefaultAssignee, setPerson } from './team/edits';
import { accountViews, choices, teamView } from './team/roster';
import { bugDetail } from './triage/browsing';
import { decide, withdraw } from './triage/deciding';
import { assignLinks, exportDecisions } from './triage/exporting';
import { turn } from './triage/journal';
import { mergeConflicts, mergeProject, resolveMergeConflict } from './triage/merging';
import { plan } from './triage/planning';
import { finishMeeting, listQueue, queueSizes, rowsOf } from './triage/queue';
import type { Workspace } from './workspace';

type Answer<Name extends Method> = Result<Name> | Promise<Result<Name>>;
type Handlers = { [Name in Method]: (input: ValidInput<Name>) => Answer<Name> };

const SAMPLE = { exportName: 'sample-export.xml.gz', projectName: 'Lanternfish' };
const LOG_LENGTH = 500;
const EXPORT_ENDINGS = /(\.(xml|jsonl?|csv|cgi|txt|gz|tgz|tar|zip|zst))+$/i;

/** Routes each call to its service. */
export function createHandlers(workspace: Workspace): Handlers {
  const { host, jobs, profile, upkeep } = workspace;
  let backend: Promise<BackendInUse> | undefined;

  function onProject<In, Out>(service: (project: Project, input: In) => Out): (input: In) => Out {
    return (input) => service(workspace.project, input);
  }

  /** For a change that may leave the model or the forecasts behind. */
  function withUpkeep<In, Out>(service: (project: Project, input: In) => Out): (input: In) => Out {
    return onProject((project, input) => {
      const result = service(project, input);
      upkeep.catchUp(project);
      return result;
    });
  }

  return {
    status: () => ({ project: workspace.current && projectStatus(workspace.current), jobs: jobs.list() }),
    backend() {
      backend ??= backendInUse(host);
      return backend;
    },
    surveyBackends() {
      backend = undefined;
      return surveyBackends(host);
    },
    rankOn: (input) => rankOn(host, input.backend),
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
    setTrackerUrl: onProject(({ db }, { url }) => saveSetting(db, 'trackerUrl', url)),

    startImport({ paths, into }) {
      const files = listFiles(paths);
      const name = basename(paths[0]).replace(EXPORT_ENDINGS, '');
      return workspace.startFilling('Importing', { into, name }, (project, task, isNew) =>
        importFiles(project, files, task, isNew),
      );
    },
    startSync: ({ into, ...request }) =>
      workspace.startFilling('Syncing', { into, name: syncName(request.source) }, (project, task) =>
        syncProject(project, request, task),
      ),
    startSending: onProject((project, request) =>
      jobs.start('sending', 'Sending', ({ signal, onProgress }) =>
        sendDecisions(project, request, createTask(signal, onProgress)),
      ),
    ),
    startTraining: onProject((project, options) => upkeep.startTraining(project, options)),
    startEvaluation: onProject((project, options) =>
      jobs.start('evaluation', 'Measuring accuracy', (control) => evaluate(project, options, control)),
    ),
    cancelJob: ({ id }) => jobs.cancel(id),
    dismissJob: ({ id }) => jobs.dismiss(id),
    evaluation: onProject(({ db }) => getSetting(db, 'evaluation')),
    experiment: onProject(({ db }) => getSetting(db, 'experiment')),
    chooseModel: withUpkeep((project, { model }) => chooseModel(project, model)),

    queue: onProject(listQueue),
    queueSizes: onProject(queueSizes),
    rows: onProject((project, { ids }) => rowsOf(project, ids)),
    bug: onProject((project, { id }) => bugDetail(project, id)),
    related: onProject((project, { id, top }) => related(project, id, top)),
    choices: onProject(choices),
    suggest: onProject((project, { ids, ...options }) => suggest(project, storedReports(project, ids), options)),
    suggestForFile: onProject(async (project, { path, ...options }) =>
      suggest(project, await reportsInFile(project, path), options),
    ),
    suggestForDraft: onProject(
      async (project, { draft, ...options }) =>
        (await suggest(project, [{ id: '', filedAt: null, ...draft }], options))[0],
    ),
    plan: onProject((project, { ids, includeUnsure }) => plan(project, ids, includeUnsure)),

    decide: onProject((project, { decisions }) => decide(project, decisions)),
    withdraw: onProject((project, { id }) => withdraw(project, id)),
    undo: withUpkeep((project) => turn(project, 'undo')),
    redo: withUpkeep((project) => turn(project, 'redo')),
    log: onProject(({ db }) => listSteps(db, LOG_LENGTH)),
    finishMeeting: onProject(finishMeeting),
    mergeProject: withUpkeep((project, { path }) => mergeProject(project, path)),
    mergeConflicts: onProject(mergeConflicts),
    resolveMergeConflict: withUpkeep((project, { id, keep }) => resolveMergeConflict(project, id, keep)),
    outbox: onProject(outbox),
    exportDecisions: onProject(exportDecisions),
    assignLinks: onProject(assignLinks),

    team: onProject(teamView),
    accounts: onProject((project) => accountViews(project.directory())),
    setPerson: withUpkeep((project, { login, facts }) => setPerson(project, login, facts)),
    addRule: withUpkeep(addRule),
    removeRule: withUpkeep((project, { id }) => removeRule(project, id)),
    setDefaultAssignee: onProject((project, { login, ...place }) => setDefaultAssignee(project, place, login)),
  };
}
