import type { ValidInput } from '../../shared/api';
import type { Preferences } from '../../shared/queue';
import { setSetting, write } from '../store/settings';
import { trackerOf } from './mirroring/tracker';
import type { Project } from './project';
import { advance } from './triage/lifecycle';
import type { UserProfile } from './user-profile';

export function setPreferences(project: Project, preferences: Preferences): void {
  write(project.db, () => {
    setSetting(project.db, 'preferences', preferences);
    advance(project, { ids: [] });
  });
}

/** Saves all of them, or none. */
export function setSettings(
  project: Project,
  profile: UserProfile,
  { preferences, leadName, trackerUrl }: ValidInput<'setSettings'>,
): void {
  write(project.db, () => {
    setSetting(project.db, 'trackerUrl', trackerUrl ? trackerOf(project).addressOf(trackerUrl) : null);
    setPreferences(project, preferences);
    if (leadName !== profile.name) profile.rename(leadName);
  });
}
