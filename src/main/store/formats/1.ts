export const FORMAT_1 = `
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
    labels text,
    duplicateOf text,
    createdAt integer,
    changedAt integer,
    resolvedAt integer,
    isRestricted integer,
    isOpen integer not null,
    description text
  ) strict;
  -- Holds all that the queue filters on, so that it never reads a description.
  create index queue on bug (isOpen, createdAt, product, component, severity, assignee, status, changedAt, id)
    where summary is not null;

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

  -- What is inferred from the mirror, redone after each import. The lead's corrections are facts.
  create table account (
    login text primary key,
    name text,
    assigned integer not null default 0,
    reported integer not null default 0,
    commented integer not null default 0,
    lastActive integer,
    guessedKind text not null default 'person',
    guessReason text,
    guessedAliasOf text
  ) strict, without rowid;

  create table component (
    product text not null,
    component text not null,
    bugs integer not null,
    guessedAssignee text,
    primary key (product, component)
  ) strict, without rowid;

  -- The journal: all that leads have said, in steps that can be undone. Nothing is deleted from it.
  create table step (
    id integer primary key,
    at integer not null,
    author text not null,
    label text not null,
    state text not null check (state in ('done', 'undone', 'dropped')),
    isMerge integer not null
  ) strict;

  -- An entry keeps its origin when it is merged into another copy. A null value takes a fact back.
  create table entry (
    id integer primary key,
    step integer not null references step,
    origin text not null,
    topic text not null,
    subject text not null,
    slot text not null,
    value text,
    author text not null,
    at integer not null
  ) strict;
  create index entry_by_key on entry (topic, subject, slot);
  create index entry_by_step on entry (step);

  -- The entry in force for each key: the newest whose step is done.
  create table fact (
    topic text not null,
    subject text not null,
    slot text not null,
    entry integer not null references entry,
    primary key (topic, subject, slot)
  ) strict, without rowid;

  -- Where each decided bug stands, and each open bug's first suggestion, for the queue to filter on.
  create table standing (bug integer primary key, standing text not null, until integer) strict;
  create table forecast (bug integer primary key, login text not null, probability real not null) strict;

  -- What became of each decision that was sent to the tracker.
  create table delivery (origin text primary key, state text not null, detail text not null) strict, without rowid;

  create table model (
    name text primary key,
    revision integer not null,
    tokeniserVersion integer not null,
    summary text not null,
    precisionCurve text not null,
    settings text not null
  ) strict;

  -- Little-endian 32-bit floats.
  create table model_array (
    model text not null references model on delete cascade,
    name text not null,
    bytes blob not null,
    primary key (model, name)
  ) strict;

  -- The finished parts of evaluations, so that a long one resumes where it stopped.
  create table run (historyRevision integer not null, experiment text not null, result text not null) strict;
  `;
