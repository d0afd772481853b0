import { indexed } from '../search-index';

const ahead = (time: string): string => `${time} > (unixepoch() + 86400) * 1000`;

/** Format 2: the mirror keeps what it sees change, forgets replaced text, and can take an import back. */
export const MIRROR_CHANGES = `
  -- A difference between two exports, which happened at some time before "at".
  alter table change add column isObserved integer not null default 0;
  alter table bug add column past text;
  create index bug_by_original on bug (duplicateOf) where duplicateOf is not null;

  -- The bugs and accounts that the last import changed, as they were before it.
  create table earlier_bug (bug integer primary key, value text not null) strict;
  create table earlier_account (login text primary key, value text) strict;

  drop table bug_text;
  create virtual table bug_text using fts5 (
    summary, description, content = '', tokenize = 'unicode61 remove_diacritics 2'
  );
  insert into bug_text (bug_text, rank) values ('secure-delete', 1), ('hashsize', 32000000);
  insert into bug_text (rowid, summary, description)
    select key, ${indexed('summary')}, ${indexed('description')} from bug where summary is not null;

  update bug set createdAt = null where ${ahead('createdAt')};
  update bug set changedAt = null where ${ahead('changedAt')};
  update bug set resolvedAt = null where ${ahead('resolvedAt')};
  update comment set at = null where ${ahead('at')};
  delete from change where ${ahead('at')};
  update setting set value = (select coalesce(max(coalesce(changedAt, createdAt)), 0) from bug)
    where name in ('meetingMark', 'lastActivity') and ${ahead('cast(value as integer)')};
`;
