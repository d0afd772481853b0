import type { Method, Result, ValidInput } from '../../shared/api';
import { UserError } from '../../shared/errors';
import { type BackendInUse, MODEL_TITLES } from '../../shared/ranking';
import { compute } from '../jobs/compute';
import { chooseKind, listAccounts } from '../store/accounts';
import { chooseDefaultAssignee, listComponents } from '../store/components';
import { readQueue } from '../store/queue';
import { write, writeHistory } from '../store/settings';
import { bugDetail, projectStatus } from './browsing';
import { chooseModel, DEFAULT_MODEL, train } from './models';
import { recentProjects } from './recent-projects';
import { reportsInFile, storedReports, suggest } from './suggesting';
import type { Workspace } from './workspace';

type Handlers = { [Name in Method]: (input: ValidInput<Name>) => Result<Name> | Promise<Result<Name>> };

/** Routes each call to its service. */
export function createHandlers(workspace: Workspace): Handlers {
  const { host, jobs } = workspace;
  let backend: Promise<BackendInUse> | undefined;

  return {
    status: () => ({ project: workspace.current && projectStatus(workspace.current), jobs: jobs.list() }),
    backend() {
      backend ??= compute(host.launchCompute, 'probeBackend', null);
      return backend;
    },
    recentProjects: () => recentProjects(host.dataFolder),
    openProject: ({ path }) => workspace.open(path),
    openSample: async () => ({ jobId: await workspace.openSample() }),
    closeProject: () => workspace.close(),
    startImport: async ({ paths, into }) => ({ jobId: await workspace.startImport(paths, into) }),
    startTraining({ model = DEFAULT_MODEL, ...options }) {
      const { project } = workspace;
      const title = `Training ${MODEL_TITLES[model]}`;
      return {
        jobId: jobs.start('training', title, (control) =>
          train(project, { model, ...options }, host.launchCompute, control),
        ),
      };
    },
    cancelJob: ({ id }) => jobs.cancel(id),
    dismissJob: ({ id }) => jobs.dismiss(id),
    chooseModel: ({ model }) => chooseModel(workspace.project, model),
    queue: (query) => readQueue(workspace.project.db, query),
    bug: ({ id }) => bugDetail(workspace.project, id),
    suggest: ({ ids, ...options }) => suggest(workspace.project, storedReports(workspace.project, ids), options),
    suggestForFile: async ({ path, ...options }) => suggest(workspace.project, await reportsInFile(path), options),
    suggestForDraft: async ({ draft, ...options }) =>
      (await suggest(workspace.project, [{ id: '', ...draft }], options))[0],
    accounts: () => listAccounts(workspace.project.db),
    setAccountKind({ login, kind }) {
      const { db } = workspace.project;
      writeHistory(db, () => {
        if (!chooseKind(db, login, kind)) throw new UserError(`This project has no account ${login}.`);
      });
    },
    components: () => listComponents(workspace.project.db),
    setDefaultAssignee({ product, component, login }) {
      const { db } = workspace.project;
      write(db, () => chooseDefaultAssignee(db, product, component, login));
    },
  };
}
