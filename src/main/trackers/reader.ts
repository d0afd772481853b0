import type { Reading, TermKind } from '../../shared/meaning';
import type { AccountFacts, BugFields, BugRecord, Change } from '../../shared/records';
import type { TrackerKind } from '../../shared/sync';

/** What a reply says of the search that it is a page of. */
export interface Paging {
  total?: number;
  hasMore?: boolean;
}

/** Where a reader puts what it finds. */
export interface Sink {
  record(record: BugRecord): void;
  /** An entry that is not a bug. `reason` completes "12 entries were skipped: …". */
  skip(reason: string): void;
  /** Notes a person's display name, and returns the login under which to store them. */
  person(login: string, name: string | null | undefined, facts?: AccountFacts): string;
  tracker(kind: TrackerKind, address?: string): void;
  /** Notes what the tracker's structure shows of one of its words, before any record that uses it. */
  term(kind: TermKind, name: string, reading: Reading): void;
  paging(paging: Paging): void;
  warn(warning: string): void;
}

/** A sink that wants the records and nothing else. */
export function plainSink(record: Sink['record']): Sink {
  const ignore = (): void => {};
  return {
    record,
    person: (login) => login,
    skip: ignore,
    tracker: ignore,
    term: ignore,
    paging: ignore,
    warn: ignore,
  };
}

/** Takes a file's text piece by piece, so that memory does not grow with the file. */
export interface Reader {
  write(text: string): void;
  end(): void | Promise<void>;
}

/** Why a file cannot be read. The message follows the file's name: "is empty". */
export class BadExport extends Error {}

export const LIMITS = {
  recordCharacters: 64_000_000,
  /** Elements, values or cells, which cost memory even when they are empty. */
  recordParts: 500_000,
  nesting: 200,
  archiveDepth: 4,
  expansion: 300,
  freeExpansionBytes: 64e6,
};

export const CUT_SHORT = 'ends in the middle of a record, so it was cut short; export or download it again';
export const TOO_LARGE = `has a record of more than ${LIMITS.recordCharacters / 1e6} million characters`;
export const TOO_WIDE = `has a record of more than ${LIMITS.recordParts.toLocaleString('en')} parts`;
export const TOO_DEEP = `is nested more than ${LIMITS.nesting} levels deep`;
export const FOREIGN = 'is not an export that Whofix reads (XML, CSV or JSON from Bugzilla, Jira or GitHub)';

/** A record with nothing known but what is given. */
export function recordOf(
  fields: Pick<BugFields, 'id'> & { [Field in keyof BugRecord]?: BugRecord[Field] | undefined },
): BugRecord {
  return {
    id: fields.id,
    summary: fields.summary ?? null,
    description: fields.description ?? null,
    product: fields.product || null,
    component: fields.component ?? null,
    status: fields.status || null,
    resolution: fields.resolution === '---' ? '' : (fields.resolution ?? null),
    assignee: fields.assignee ?? null,
    reporter: fields.reporter || null,
    severity: fields.severity || null,
    priority: fields.priority || null,
    milestone: fields.milestone ?? null,
    labels: fields.labels ?? null,
    duplicateOf: fields.duplicateOf || null,
    createdAt: fields.createdAt ?? null,
    changedAt: fields.changedAt ?? null,
    resolvedAt: fields.resolvedAt ?? null,
    isRestricted: fields.isRestricted ?? null,
    type: fields.type || null,
    stableId: fields.stableId || null,
    goneAs: fields.goneAs || null,
    coAssignees: fields.coAssignees ?? null,
    fixedBy: fields.fixedBy ?? null,
    cc: fields.cc ?? null,
    attachments: fields.attachments ?? null,
    comments: fields.comments ?? [],
    changes: fields.changes ?? [],
  };
}

/** For a tracker that does not say which attachments are patches. */
export const isPatchName = (name: string): boolean => /\.(patch|diff)(\.|$)/i.test(name);

/** Joins the removal and the addition by which a tracker records that one value replaced another. */
export function joinReplacements(changes: Change[]): Change[] {
  const joined: Change[] = [];
  for (const change of changes) {
    const last = joined.at(-1);
    const isOneEdit = last?.at === change.at && last.field === change.field && last.author === change.author;
    const halves = isOneEdit && change.field !== 'keywords' ? [last, change] : [];
    const [removal, addition] = [halves.find(({ added }) => !added), halves.find(({ removed }) => !removed)];
    if (removal && addition && removal.removed !== addition.added)
      joined[joined.length - 1] = { ...removal, added: addition.added };
    else joined.push(change);
  }
  return joined;
}
