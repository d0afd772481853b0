import type { UpdateSummary } from '../../shared/imports';
import type { JobControl } from '../jobs/compute';
import { getSetting, setSetting, write } from '../store/settings';
import { reread } from './mirroring/rereading';
import type { Project } from './project';
import { updateModels } from './ranking/updating';
import { advance, lifecycleCounts } from './triage/lifecycle';
import { queueSizes } from './triage/queue';

/** Does what a migration could not do in SQL alone. It is safe to repeat after a crash. */
export function completeUpgrade(project: Project): void {
  const { db } = project;
  if (!getSetting(db, 'needsUpgrade')) return;
  write(db, () => {
    reread(db);
    advance(project, { ids: null });
    // Being placed for the first time is no news, and must not bring the backlog into the meeting.
    db.exec("update place set revision = 0 where reason = 'new' and changedAt is not null");
    setSetting(db, 'needsUpgrade', false);
  });
}

/** Wakes what is due, retrains what is due, and stores the forecasts. */
export async function update(project: Project, control: JobControl): Promise<UpdateSummary> {
  const counts = lifecycleCounts(project, getSetting(project.db, 'revision'));
  const { trained } = await updateModels(project, control);
  return { ...counts, needsTriage: queueSizes(project, ['untriaged']).untriaged ?? 0, trained };
}
