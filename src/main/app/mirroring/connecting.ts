import { UserError } from '../../../shared/errors';
import { type Access, type FoundTracker, TRACKER_NAMES, webAddress } from '../../../shared/sync';
import type { Task } from '../../../shared/task';
import { getSetting } from '../../store/settings';
import { type Network, NoAnswer } from '../../trackers/http';
import { fetchByEnvironment } from '../../trackers/node-fetch';
import { TRACKERS } from '../../trackers/registry';
import type { Connection, Location, ProjectFacts, Tracker } from '../../trackers/tracker';
import type { Host } from '../host';
import type { Project } from '../project';
import { meaningOf } from './meaning';

export interface Located extends Location {
  tracker: Tracker;
}

/** For a connection that writes nothing. */
const NO_PROJECT: ProjectFacts = {
  loginsOf: (login) => [login],
  nameOf: (login) => login,
  isPlaceholder: () => false,
  readingOf: () => null,
  componentSource: 'none',
};

function factsOf(project: Project): ProjectFacts {
  const [directory, meaning] = [project.directory(), meaningOf(project)];
  return {
    loginsOf(login) {
      const main = directory.personOf(login);
      return [...new Set([main, login, ...directory.aliasesOf(main)])];
    },
    nameOf: directory.nameOf,
    isPlaceholder: (login) => directory.kindOf(login) === 'placeholder',
    readingOf: (kind, name) => meaning.readingOf(kind, name),
    componentSource: meaning.vocabulary.componentSource,
  };
}

function networkFor(host: Host, task?: Task): Network {
  return {
    fetch: host.fetch ?? fetchByEnvironment,
    signal: task?.signal,
    // A cancel reaches the request through the signal.
    onWait: (stage) => void task?.report({ stage, fraction: 0 }).catch(() => {}),
  };
}

/** What the address could be, the project's own kind first, and what it must be if that can be told offline. */
function readAddress(project: Project | null, typed: string): { candidates: Located[]; known?: Located } {
  const url = webAddress(typed);
  const kind = project && getSetting(project.db, 'trackerKind');
  const used = project ? [getSetting(project.db, 'trackerUrl'), getSetting(project.db, 'sync')?.url] : [];
  const candidates = Object.values(TRACKERS)
    .map((tracker) => ({ tracker, ...tracker.locate(url) }))
    .sort((a, b) => Number(b.tracker.kind === kind) - Number(a.tracker.kind === kind));
  const isOurs = ({ tracker, address }: Located): boolean => tracker.kind === kind && used.includes(address);
  return { candidates, known: candidates.find(({ isSure }) => isSure) ?? candidates.find(isOurs) };
}

/** Works out the kind of tracker from any of its addresses, asking the server, with no key, where that does not tell. */
async function locate(project: Project | null, typed: string, network: Network): Promise<Located> {
  const { candidates, known } = readAddress(project, typed);
  if (known) return known;
  let failure: unknown;
  for (const candidate of candidates) {
    try {
      if (await candidate.tracker.answersAt(candidate.address, network)) return candidate;
    } catch (error) {
      if (error instanceof NoAnswer || !(error instanceof UserError)) throw error;
      failure ??= error;
    }
  }
  // A server behind a login may tell strangers nothing.
  if (project && getSetting(project.db, 'trackerKind')) return candidates[0];
  throw failure ?? new UserError(`${candidates[0].address} does not answer as Bugzilla 5.0 or newer, Jira or GitHub.`);
}

/** Uses the key that was given, and keeps it once it has worked; or else the one kept for this very address. */
async function logIn(
  host: Host,
  { tracker, address }: Located,
  access: Access,
  network: Network,
  facts: ProjectFacts,
): Promise<Connection> {
  const kept = await host.keys?.find(address);
  const secrets = { apiKey: access.apiKey || kept?.apiKey, email: access.email || kept?.email };
  const connection = await tracker.connect({ address, ...secrets }, network, facts);
  if (secrets.apiKey && (access.apiKey || access.email))
    await host.keys?.keep(address, { ...secrets, apiKey: secrets.apiKey });
  return connection;
}

export async function openTracker(
  project: Project,
  access: Access,
  task: Task,
): Promise<Located & { connection: Connection }> {
  await task.report({ stage: 'Connecting', fraction: 0 });
  const network = networkFor(project.host, task);
  const located = await locate(project, access.url, network);
  return { ...located, connection: await logIn(project.host, located, access, network, factsOf(project)) };
}

/** Connects to the tracker at the address that the lead gave, and checks the key. */
export async function connectTo(project: Project, access: Access, task: Task): Promise<Connection> {
  return (await openTracker(project, access, task)).connection;
}

function describe({ tracker, address, products }: Located): FoundTracker {
  return {
    name: TRACKER_NAMES[tracker.kind],
    address,
    guide: tracker.keyGuide(address),
    chosen: products,
    products: [],
    problem: null,
  };
}

/** What the address alone tells. Nothing is asked of the network. */
export function guessTracker(project: Project | null, url: string): FoundTracker | null {
  try {
    const { known } = readAddress(project, url);
    return known ? describe(known) : null;
  } catch (error) {
    if (error instanceof UserError) return null;
    throw error;
  }
}

/** The host, or the last part of the path where that names the tracker. */
export function siteName(typed: string): string {
  const { known } = readAddress(null, typed);
  return known?.tracker.siteOf(known.address).split('/')[2] ?? webAddress(typed).hostname;
}

/** Asks the server what it is and which products it shows. If it wants a key first, that is the `problem`. */
export async function findTracker(host: Host, project: Project | null, access: Access): Promise<FoundTracker> {
  const network = networkFor(host);
  const located = await locate(project, access.url, network);
  try {
    const products = await (await logIn(host, located, access, network, NO_PROJECT)).products();
    const found = describe(located);
    const isBlind = products.length === 0 && found.guide.productsLabel !== null;
    return {
      ...found,
      products: products.sort(),
      problem: isBlind ? 'It answers, but shows nothing; it may need a key.' : null,
    };
  } catch (error) {
    if (error instanceof UserError) return { ...describe(located), problem: error.message };
    throw error;
  }
}
