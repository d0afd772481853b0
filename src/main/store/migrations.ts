import type { Database } from './sqlite';

/** "WHFX", in the header of every project file. */
export const APPLICATION_ID = 0x57484658;

/** Step n makes format n + 1. A released step is never edited; a change is a new step. */
export const MIGRATIONS: string[] = [
  `
  create table setting (name text primary key, value text not null) strict, without rowid;

  -- The mirror. Null means that no export has said. A row without a summary is not a bug yet:
  -- it holds comments or history that arrived first.
  create table bug (
    key integer primary key,
    id text not null unique,
    summary text,
    product text,
    component text,
    status text,
    resolution text,
    assignee text,
    reporter text,
    severity text,
    priority text,
    milestone text,
    duplicateOf text,
    createdAt integer,
    changedAt integer,
    resolvedAt integer,
    isRestricted integer,
    isOpen integer not null,
    description text
  ) strict;
  create index open_bug on bug (createdAt, key) where isOpen;

  create table comment (
    bug integer not null,
    position integer not null,
    author text,
    at integer,
    isPrivate integer not null,
    text text not null,
    primary key (bug, position)
  ) strict;

  create table change (
    bug integer not null,
    position integer not null,
    at integer not null,
    author text,
    field text not null,
    removed text not null,
    added text not null,
    primary key (bug, position)
  ) strict, without rowid;

  create virtual table bug_text using fts5 (
    summary, description, content = '', contentless_delete = 1, tokenize = 'unicode61 remove_diacritics 2'
  );

  -- Guesses are redone after each import; what the lead chose stays.
  create table account (
    login text primary key,
    name text,
    assigned integer not null default 0,
    reported integer not null default 0,
    commented integer not null default 0,
    guessedKind text not null default 'person',
    guessReason text,
    chosenKind text,
    kind text generated always as (coalesce(chosenKind, guessedKind))
  ) strict, without rowid;

  create table component (
    product text not null,
    component text not null,
    bugs integer not null,
    guessedAssignee text,
    chosenAssignee text,
    defaultAssignee text generated always as (nullif(coalesce(chosenAssignee, guessedAssignee), '')),
    primary key (product, component)
  ) strict, without rowid;

  create table model (
    name text primary key,
    revision integer not null,
    tokeniserVersion integer not null,
    summary text not null,
    settings text not null
  ) strict;

  -- Little-endian 32-bit floats.
  create table model_array (
    model text not null references model on delete cascade,
    name text not null,
    bytes blob not null,
    primary key (model, name)
  ) strict;
  `,
];

export function formatOf(db: Database): number {
  return db.pragma('user_version', { simple: true }) as number;
}

/** Applies the missing steps, all or none. */
export function migrate(db: Database, steps: string[] = MIGRATIONS): void {
  if (formatOf(db) >= steps.length) return;
  db.transaction(() => {
    for (const step of steps.slice(formatOf(db))) db.exec(step);
    db.pragma(`application_id = ${APPLICATION_ID}`);
    db.pragma(`user_version = ${steps.length}`);
  }).immediate();
}
