import { calendarDay, DAY } from '../../shared/time';
import type { ProjectStatus } from '../../shared/views';
import { nextStep } from '../store/journal';
import { sampleIds } from '../store/mirror';
import { getSetting } from '../store/settings';
import { changedSinceUrl } from '../trackers/links';
import { type Project, projectName } from './project';
import { defaultModel, operatingPoint, readyModels } from './ranking/models';

/** More products than this would make the link too long, and probably means the whole tracker. */
const MOST_PRODUCTS_IN_LINK = 40;

function nextExportUrl(project: Project): string | null {
  const { db } = project;
  const [trackerUrl, lastActivity] = [getSetting(db, 'trackerUrl'), getSetting(db, 'lastActivity')];
  if (!trackerUrl || lastActivity === null) return null;
  const products = [...new Set(project.directory().components.map(({ product }) => product))].filter(Boolean);
  // From a day earlier, because the tracker reads the date in its own zone.
  return changedSinceUrl(
    trackerUrl,
    sampleIds(db, 1)[0] ?? '',
    calendarDay(lastActivity - DAY),
    products.length > MOST_PRODUCTS_IN_LINK ? [] : products,
  );
}

export function projectStatus(project: Project): ProjectStatus {
  const { db, path } = project;
  const sync = getSetting(db, 'sync');
  return {
    path,
    name: projectName(path),
    isSample: getSetting(db, 'isSample'),
    revision: getSetting(db, 'revision'),
    bugs: getSetting(db, 'bugCount'),
    lastActivity: getSetting(db, 'lastActivity'),
    nextExportUrl: nextExportUrl(project),
    trackerUrl: getSetting(db, 'trackerUrl'),
    syncSource: sync && { url: sync.url, products: sync.products },
    defaultModel: defaultModel(project),
    readyModels: readyModels(project),
    operatingPoint: operatingPoint(project),
    preferences: getSetting(db, 'preferences'),
    leadName: project.profile.name,
    undoLabel: nextStep(db, 'undo')?.label ?? null,
    redoLabel: nextStep(db, 'redo')?.label ?? null,
  };
}
