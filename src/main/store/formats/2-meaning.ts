/** Format 2: what each tracker's words mean. */
export const MEANING_CHANGES = `
  -- Lists are JSON.
  alter table bug add column type text;
  alter table bug add column stableId text;
  alter table bug add column goneAs text;
  alter table bug add column coAssignees text;
  alter table bug add column fixedBy text;
  alter table bug add column cc text;
  alter table bug add column attachments text;
  create index bug_by_stable_id on bug (stableId) where stableId is not null;

  -- Like isOpen, these follow from how the tracker's words are read.
  alter table bug add column outcome text not null default 'unknown';
  alter table bug add column isPlan integer not null default 0;

  -- What the tracker has said of an account, and how recent the export was that said so.
  alter table account add column stableId text;
  alter table account add column statedKind text;
  alter table account add column isDeactivated integer;
  alter table account add column statedAt integer;

  update setting set value = json_set(value, '$.cursors', json_object('', value ->> 'since'))
    where name = 'sync' and json_valid(value);

  -- Format 1 did not store the tracker's kind, and gave GitHub's reasons for closing Bugzilla's names.
  insert into setting select 'trackerKind', json_quote(case
      when id glob '[A-Z]*-[0-9]*' then 'jira'
      when product is null and lower(status) in ('open', 'closed') and severity is null and priority is null
        or exists (select 1 from setting where name = 'trackerUrl' and value like '%//github.com/%') then 'github'
      when product is not null then 'bugzilla' end)
    from bug where summary is not null order by status is null limit 1;
  update bug set status = lower(status), resolution = case resolution
      when 'FIXED' then 'completed' when 'WONTFIX' then 'not planned' else lower(resolution) end
    where (select value from setting where name = 'trackerKind') = '"github"';
  update account set statedKind = iif(login = 'ghost', 'placeholder', 'bot')
    where (login = 'ghost' or login like 'app/%') and (select value from setting where name = 'trackerKind') = '"github"';
`;
