/** Format 2: the track record. */
export const OVERSIGHT_CHANGES = `
  -- The first step that each bug was given while it needed triage. "answer" is the person, the original or the
  -- component, and "asOf" the tracker's time. It holds no bug text.
  create table first_forecast (
    bug integer primary key,
    kind text not null,
    grade text not null,
    probability real not null,
    answer text not null,
    at integer not null,
    asOf integer not null
  ) strict;
`;
