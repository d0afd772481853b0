import type { Handlers } from '../../../shared/api';
import type { trackerRequests } from '../../../shared/api/trackers';
import { saveSetting } from '../../store/settings';
import { accountViews } from '../team/roster';
import type { Workspace } from '../workspace';
import { findTracker, guessTracker } from './connecting';
import { setComponentSource, setTerm } from './correcting';
import { meaningView } from './meaning';
import { nameAfterTracker } from './project-names';
import { syncProject } from './syncing';

export function trackerHandlers(workspace: Workspace): Handlers<typeof trackerRequests> {
  const { onProject, thenRefresh } = workspace;
  return {
    setTrackerUrl: onProject(({ db }, { url }) => saveSetting(db, 'trackerUrl', url)),

    startSync: ({ into, ...request }) =>
      workspace.startFilling(
        'Syncing',
        {
          into,
          name: nameAfterTracker(request.source?.products ?? [], request.source?.url ?? null),
          storesInParts: true,
        },
        (project, task, _isNew, onStored) => syncProject(project, request, task, onStored),
      ),
    guessTracker: ({ url }) => guessTracker(workspace.current, url),
    findTracker: (access) => findTracker(workspace.host, workspace.current, access),

    accounts: onProject((project) => accountViews(project.directory())),
    meaning: onProject(meaningView),
    setTerm: thenRefresh(setTerm),
    setComponentSource: thenRefresh(setComponentSource),
  };
}
