import { chunks } from '../../../shared/collections';
import type { Decision } from '../../../shared/decisions';
import { UserError } from '../../../shared/errors';
import { resolutionKey } from '../../../shared/meaning';
import { TRACKER_NAMES, type TrackerKind, webAddress } from '../../../shared/sync';
import { getSetting } from '../../store/settings';
import { TRACKERS } from '../../trackers/registry';
import type { Project } from '../project';
import { meaningOf } from './meaning';

/** The project's own tracker, as far as it can be known offline. */
export interface ProjectTracker {
  kind: TrackerKind;
  name: string;
  address: string | null;
  /** The tracker's address, from that of any of its pages. */
  addressOf(typed: string): string;
  bugUrl(id: string): string | null;
  /** The pages on which these bugs can be changed together. */
  pagesFor(ids: string[]): { bugs: string[]; url: string }[];
  cannotTake: Decision['kind'][];
  closingResolutions: string[];
  /** The tracker's spelling of a resolution, or its nearest one if it has a fixed few. */
  resolutionFor(typed: string): string;
}

export function trackerOf(project: Project): ProjectTracker {
  const { db } = project;
  const { kind, locate, links, cannotTake, usesLabels, closingResolutions } =
    TRACKERS[getSetting(db, 'trackerKind') ?? 'bugzilla'];
  const address = getSetting(db, 'trackerUrl');
  const readingOf = (resolution: string): unknown => meaningOf(project).readingOf('resolution', resolution);
  const seen = getSetting(db, 'fieldValues').resolution ?? [];
  const resolutions = closingResolutions(seen.filter((resolution) => readingOf(resolution) !== 'duplicate'));
  return {
    kind,
    name: TRACKER_NAMES[kind],
    address,
    addressOf: (typed) => locate(webAddress(typed)).address,
    bugUrl: (id) => address && links.bug(address, id),
    pagesFor(ids) {
      if (!address) throw new UserError("The export did not give the tracker's address; set it in the settings first.");
      return chunks(ids, links.bugsPerLink).map((bugs) => ({ bugs, url: links.several(address, bugs) }));
    },
    cannotTake,
    closingResolutions: resolutions,
    resolutionFor: (typed) =>
      resolutions.find((each) => each === typed) ??
      resolutions.find((each) => resolutionKey(each) === resolutionKey(typed)) ??
      resolutions.find((each) => usesLabels && readingOf(each) === readingOf(typed)) ??
      typed,
  };
}
