import type { Handlers } from '../../../shared/api';
import type { rankingRequests } from '../../../shared/api/ranking';
import type { BackendInUse } from '../../../shared/backends';
import { getSetting } from '../../store/settings';
import { reportsInFile } from '../mirroring/file-reports';
import { plan } from '../triage/planning';
import type { Workspace } from '../workspace';
import { backendInUse, rankOn, surveyBackends } from './backends';
import { evaluate } from './evaluating';
import { chooseModel } from './models';
import { heatOf, related } from './related';
import { storedReports } from './reports';
import { forgetRepository, readRepository, repositoryView, setCommitAuthor } from './repository';
import { suggest } from './suggesting';

export function rankingHandlers(workspace: Workspace): Handlers<typeof rankingRequests> {
  const { host, jobs, autoUpdate, onProject, thenRefresh } = workspace;
  let backend: Promise<BackendInUse> | undefined;
  return {
    backend() {
      backend ??= backendInUse(host);
      return backend;
    },
    surveyBackends() {
      backend = undefined;
      return surveyBackends(host);
    },
    rankOn: (input) => rankOn(host, input.backend),
    startTraining: onProject((project, options) => autoUpdate.startTraining(project, options)),
    startEvaluation: onProject((project, options) =>
      jobs.start('evaluation', 'Measuring accuracy', (control) => evaluate(project, options, control)),
    ),
    evaluation: onProject(({ db }) => getSetting(db, 'evaluation')),
    experiment: onProject(({ db }) => getSetting(db, 'experiment')),
    chooseModel: thenRefresh((project, { model }) => chooseModel(project, model)),

    repository: onProject(repositoryView),
    startReadingRepository: onProject((project, input) =>
      autoUpdate.thenCatchUp(
        project,
        jobs.start('repository', 'Reading the repository', (control) => readRepository(project, input, control)),
      ),
    ),
    forgetRepository: thenRefresh(forgetRepository),
    setCommitAuthor: thenRefresh(setCommitAuthor),

    related: onProject((project, { id, top }) => related(project, id, top)),
    suggest: onProject((project, { ids, ...options }) => suggest(project, storedReports(project, ids), options)),
    heat: onProject(heatOf),
    suggestForFile: onProject(async (project, { path, ...options }) =>
      suggest(project, await reportsInFile(project, path), options),
    ),
    suggestForDraft: onProject(
      async (project, { draft, ...options }) =>
        (await suggest(project, [{ id: '', filedAt: null, ...draft }], options))[0],
    ),
    plan: onProject((project, input) => plan(project, input)),
  };
}
