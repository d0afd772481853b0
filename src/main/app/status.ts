import type { ProjectStatus } from '../../shared/views';
import { nextStep } from '../store/journal';
import { getSetting } from '../store/settings';
import { trackerStatus } from './mirroring/status';
import { lastImport } from './mirroring/taking-back';
import { type Project, projectName } from './project';
import { rankingStatus } from './ranking/status';
import { lastMeeting } from './triage/queue';

export function projectStatus(project: Project): ProjectStatus {
  const { db, path } = project;

  return {
    path,
    name: projectName(path),
    isSample: getSetting(db, 'isSample'),
    revision: getSetting(db, 'revision'),
    bugs: getSetting(db, 'bugCount'),
    lastActivity: getSetting(db, 'lastActivity'),
    ...trackerStatus(project),
    ...rankingStatus(project),
    preferences: getSetting(db, 'preferences'),
    leadName: project.profile.name,
    lastImport: lastImport(project),
    lastMeetingAt: lastMeeting(project)?.lastEndedAt ?? null,
    undoLabel: nextStep(db, 'undo')?.label ?? null,
    redoLabel: nextStep(db, 'redo')?.label ?? null,
  };
}
