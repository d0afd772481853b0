import { chunks } from '../../../shared/collections';
import type { Decision } from '../../../shared/decisions';
import { UserError } from '../../../shared/errors';
import { type Access, bugzillaAddress, TRACKER_NAMES, type TrackerKind } from '../../../shared/sync';
import type { Task } from '../../../shared/task';
import { plainWords } from '../../history/term-words';
import { getSetting } from '../../store/settings';
import type { Network } from '../../trackers/http';
import { fetchByEnvironment } from '../../trackers/node-fetch';
import { TRACKERS } from '../../trackers/registry';
import type { Connection, ProjectFacts } from '../../trackers/tracker';
import type { Project } from '../project';
import { meaningOf } from './meaning';

/** The project's own tracker, as far as it can be known offline. */
export interface ProjectTracker {
  kind: TrackerKind;
  name: string;
  address: string | null;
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
  const { kind, links, cannotTake, usesLabels, closingResolutions } =
    TRACKERS[getSetting(db, 'trackerKind') ?? 'bugzilla'];
  const address = getSetting(db, 'trackerUrl');
  const readingOf = (resolution: string): unknown => meaningOf(project).readingOf('resolution', resolution);
  const seen = getSetting(db, 'fieldValues').resolution ?? [];
  const resolutions = closingResolutions(seen.filter((resolution) => readingOf(resolution) !== 'duplicate'));
  const spelling = (resolution: string): string => plainWords(resolution).replaceAll(' ', '');
  return {
    kind,
    name: TRACKER_NAMES[kind],
    address,
    bugUrl: (id) => address && links.bug(address, id),
    pagesFor(ids) {
      if (!address) throw new UserError("The export did not give the tracker's address; set it in the settings first.");
      return chunks(ids, links.bugsPerLink).map((bugs) => ({ bugs, url: links.several(address, bugs) }));
    },
    cannotTake,
    closingResolutions: resolutions,
    resolutionFor: (typed) =>
      resolutions.find((each) => spelling(each) === spelling(typed)) ??
      resolutions.find((each) => usesLabels && readingOf(each) === readingOf(typed)) ??
      typed,
  };
}

function factsOf(project: Project): ProjectFacts {
  const directory = project.directory();
  return {
    loginsOf(login) {
      const main = directory.personOf(login);
      return [...new Set([login, main, ...directory.aliasesOf(main)])];
    },
    nameOf: directory.nameOf,
    isPlaceholder: (login) => directory.kindOf(login) === 'placeholder',
    componentSource: meaningOf(project).vocabulary.componentSource,
  };
}

function networkFor({ host }: Pick<Project, 'host'>, task: Task): Network {
  return {
    fetch: host.fetch ?? fetchByEnvironment,
    signal: task.signal,
    // A cancel reaches the request through the signal.
    onWait: (stage) => void task.report({ stage, fraction: 0 }).catch(() => {}),
  };
}

/** Connects to the project's tracker at the address that the lead gave, and checks the key. */
export async function connectTo(project: Project, { url, ...secrets }: Access, task: Task): Promise<Connection> {
  await task.report({ stage: 'Connecting', fraction: 0 });
  const { connect } = TRACKERS[getSetting(project.db, 'trackerKind') ?? 'bugzilla'];
  if (!connect) throw new UserError('Whofix cannot sync with this tracker; export the decisions instead.');
  return connect({ address: bugzillaAddress(url), ...secrets }, networkFor(project, task), factsOf(project));
}
