/** Format 2: models, forecasts and commits. */
export const MODEL_CHANGES = `
  -- Each open bug's next step. "step" is the whole of it, as JSON, and "fixed" the chance of a fix in 180 days.
  -- Likely copies of one bug, and that bug, share its id as their "duplicateGroup".
  drop table forecast;
  create table forecast (
    bug integer primary key,
    kind text not null,
    grade text not null,
    probability real not null,
    step text not null,
    login text,
    fixed real not null,
    duplicateGroup text,
    madeAt integer not null,
    bugChangedAt integer
  ) strict;

  -- Each open bug's first five people, the reporter apart.
  create table forecast_candidate (
    bug integer not null,
    login text not null,
    probability real not null,
    primary key (bug, login)
  ) strict, without rowid;
  create index forecast_by_login on forecast_candidate (login);
  delete from setting where name in ('forecastSource', 'evaluation', 'experiment');

  -- A git repository's newest commits. "paths" and "cites", the bugs that a message names, are JSON lists.
  create table git_commit (
    hash text primary key,
    at integer not null,
    email text not null,
    name text not null,
    subject text not null,
    paths text not null,
    cites text not null
  ) strict;

  -- "version" stands for the tokeniser and the features, and "learntFrom" is the revision that training read.
  alter table model rename column tokeniserVersion to version;
  alter table model drop column precisionCurve;
  alter table model add column learntFrom integer not null default 0;
`;
