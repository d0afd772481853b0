import type { Decision } from '../../shared/decisions';
import { UserError } from '../../shared/errors';
import type { ComponentSource, Reading, TermKind } from '../../shared/meaning';
import type { KeyGuide, TrackerKind } from '../../shared/sync';
import type { CsvDialect } from './csv-row';
import type { Network } from './http';
import type { JsonDialect } from './json-entries';
import type { Reader, Sink } from './reader';
import type { XmlDialect } from './xml';

/** The tracker understood and said no, or this account cannot ask it. The change was not made. */
export class TrackerRefusal extends UserError {}

/** The tracker has the bug no more, or will not show it to this account. */
export class BugGone extends TrackerRefusal {
  constructor(
    id: string,
    readonly reason: 'deleted' | 'transferred' | 'hidden or deleted',
  ) {
    super(`Bug ${id} has been ${reason} in the tracker.`);
  }
}

/** For what is good to have, but that a server or an account may be without. */
export async function unlessRefused<Value>(request: Promise<Value>): Promise<Value | undefined> {
  try {
    return await request;
  } catch (error) {
    if (error instanceof TrackerRefusal) return undefined;
    throw error;
  }
}

/** What the address of one of its pages says of a tracker. */
export interface Location {
  address: string;
  products: string[];
  /** No other kind of tracker has such an address. */
  isSure: boolean;
}

/** Where a tracker is, and who we are to it. */
export interface Credentials {
  address: string;
  apiKey?: string;
  /** The account that the key belongs to, where the tracker asks for it. */
  email?: string;
}

/** What a write needs to know of the project. */
export interface ProjectFacts {
  /** Every login of the person, the one that works today first. */
  loginsOf(login: string): string[];
  nameOf(login: string): string;
  isPlaceholder(login: string): boolean;
  readingOf(kind: TermKind, name: string): Reading | null;
  componentSource: ComponentSource;
}

/** The bugs that a pass fetches. */
export interface Scope {
  /** None means all. */
  products: string[];
  /** Only those changed at or after this time. */
  since: number | null;
}

/** Gives a sink what has been fetched. */
export type Feed = (sink: Sink) => void;

export interface Page {
  bugs: number;
  feed: Feed;
  /** Where a pass that stops after this page goes on. */
  position: string;
}

export interface Fetched {
  /** A moved bug comes under its new id. */
  id: string;
  feed: Feed;
}

/** By the field's name in a `Change`, the value that a write replaced, where the tracker's answer tells. */
export type Overwritten = Record<string, string>;

export interface Connection {
  readonly address: string;
  /** Tells apart accounts that may see different bugs. It is empty for an anonymous reader. */
  readonly account: string;
  /** The server's clock when the connection was made. */
  readonly serverTime: number;
  /** The products or projects that a sync can be limited to. */
  products(): Promise<string[]>;
  /** The bugs in scope, with comments and history, the newest first. */
  pages(scope: Scope, position: string | null): AsyncIterable<Page>;
  /** When each of these open bugs last changed. One that is left out has closed, moved or gone. */
  lastChanges(ids: string[]): Promise<Map<string, number>>;
  /** One bug, with its comments, history and CC list. Throws `BugGone` if it is not there. */
  fetch(id: string): Promise<Fetched>;
  /** Makes one decision's change, and never repeats a request whose answer was lost. The caller checks by reading. */
  apply(id: string, decision: Decision, comment: string | null): Promise<Overwritten>;
}

export interface Links {
  bug(address: string, id: string): string;
  /** The page on which these bugs can be changed together. */
  several(address: string, ids: string[]): string;
  bugsPerLink: number;
  /** The list of all that changed on or after a day. */
  changedSince(address: string, day: string, products: string[]): string;
}

/** A tracker's export formats. Those that need a heavy library load only when a file calls for them. */
export interface Formats {
  json: JsonDialect;
  xml?: { roots: string[]; load(sink: Sink): Promise<XmlDialect> };
  csv?: CsvDialect;
  /** A reader for a saved page of the tracker, if `head` starts one. */
  page?(head: string, sink: Sink): Reader | undefined;
}

/** All that Whofix knows of one kind of tracker. */
export interface Tracker {
  kind: TrackerKind;
  formats: Formats;
  links: Links;
  /** What tells this tracker from another at a similar address. */
  siteOf(address: string): string;
  /** What to do about an export that lacks each of these. */
  advice: Record<'descriptions' | 'dates' | 'assignees' | 'rest', string>;
  /** The decisions that it has no counterpart for. */
  cannotTake: Decision['kind'][];
  /** It has a fixed few resolutions and no component field, so labels stand in for both. */
  usesLabels: boolean;
  /** The resolutions that a bug can be closed with, given those that the project's bugs have. */
  closingResolutions(seen: string[]): string[];
  locate(url: URL): Location;
  /** Asks the server, with no key, whether it is a tracker of this kind. */
  answersAt(address: string, network: Network): Promise<boolean>;
  /** The products for a sync, given those that the lead chose and those that the project holds. None means all. */
  productsToSync(chosen: string[], held: string[]): string[];
  keyGuide(address: string): KeyGuide;
  /** Checks the address and the key. */
  connect(credentials: Credentials, network: Network, facts: ProjectFacts): Promise<Connection>;
}

export function pageOf(address: string, page: string, query: Record<string, string> | string[][] = {}): string {
  const url = new URL(page, address.replace(/\/?$/, '/'));
  url.search = new URLSearchParams(query).toString();
  return url.href;
}
