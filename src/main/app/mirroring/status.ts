import type { TrackerStatus } from '../../../shared/sync';
import { calendarDay, DAY } from '../../../shared/time';
import { getSetting } from '../../store/settings';
import { TRACKERS } from '../../trackers/registry';
import type { Project } from '../project';
import { trackerOf } from './tracker';

/** More products than this would make the link too long, and probably means the whole tracker. */
const MOST_PRODUCTS_IN_LINK = 40;

function nextExportUrl(project: Project): string | null {
  const { db } = project;
  const [trackerUrl, lastActivity] = [getSetting(db, 'trackerUrl'), getSetting(db, 'lastActivity')];
  if (!trackerUrl || lastActivity === null) return null;
  const products = [...new Set(project.directory().components.map(({ product }) => product))].filter(Boolean);
  // From a day earlier, because the tracker reads the date in its own zone.
  return TRACKERS[trackerOf(project).kind].links.changedSince(
    trackerUrl,
    calendarDay(lastActivity - DAY),
    products.length > MOST_PRODUCTS_IN_LINK ? [] : products,
  );
}

export function trackerStatus(project: Project): TrackerStatus {
  const { db } = project;
  const sync = getSetting(db, 'sync');
  const { name, cannotTake, closingResolutions } = trackerOf(project);
  return {
    trackerName: name,
    cannotTake,
    closingResolutions,
    nextExportUrl: nextExportUrl(project),
    trackerUrl: getSetting(db, 'trackerUrl'),
    syncSource: sync && { url: sync.url, products: sync.products, years: sync.years },
  };
}
