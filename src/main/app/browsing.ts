import type { BugDetail, ProjectStatus } from '../../shared/views';
import { nameLookup } from '../store/accounts';
import { BugTable } from '../store/bug-table';
import { getSetting } from '../store/settings';
import { activeModel, modelStatuses } from './models';
import { type Project, projectName } from './project';
import { noSuchBug } from './suggesting';

export function projectStatus(project: Project): ProjectStatus {
  const { db, path } = project;
  return {
    path,
    name: projectName(path),
    isSample: getSetting(db, 'isSample'),
    trackerUrl: getSetting(db, 'trackerUrl'),
    revision: getSetting(db, 'revision'),
    bugs: getSetting(db, 'bugCount'),
    lastActivity: getSetting(db, 'lastActivity'),
    activeModel: activeModel(project),
    models: modelStatuses(project),
  };
}

export function bugDetail({ db }: Project, id: string): BugDetail {
  const record = new BugTable(db).get(id)?.record;
  if (!record || record.summary === null) throw noSuchBug(id);
  const { changes: _, ...bug } = record;
  const nameOf = nameLookup(db);
  const logins = new Set([bug.assignee, bug.reporter, ...bug.comments.map(({ author }) => author)]);
  return { ...bug, names: [...logins].filter((login) => login !== null).map((login) => [login, nameOf(login)]) };
}
