const setting = (name: string): string => `(select nullif(value, 'null') + 0 from setting where name = '${name}')`;
const IS_QUESTION = "topic = 'decision' and slot = 'outcome' and value ->> '$.decision.kind' in ('ask', 'needinfo')";

const LIST_FILTERS = { product: 'products', component: 'components', severity: 'severities', heldBy: 'holders' };
const listOf = (filter: string): string =>
  `json(iif(saved.value ->> '$.query.${filter}' <> '', json_array(saved.value ->> '$.query.${filter}'), null))`;

/** Format 2: the moves of decisions, the places of bugs, and meetings that end as a step of the journal. */
export const LIFECYCLE_CHANGES = `
  -- Each event in a decision's life. "shown" is the bug as the tracker then had it.
  create table move (
    id integer primary key,
    origin text not null,
    bug text not null,
    state text not null,
    at integer not null,
    actor text not null,
    author text,
    detail text not null,
    shown text,
    isFromMirror integer not null
  ) strict;
  create index move_by_bug on move (bug);

  -- Where each open or decided bug is, for the queue to filter on. "revision" is when that last changed.
  create table place (
    bug integer primary key,
    place text not null,
    reason text not null,
    since integer,
    who text,
    until integer,
    holder text,
    handedBackBy text,
    changedAt integer,
    waitingSince integer,
    urgency integer not null,
    isDecided integer not null,
    isExcused integer not null,
    hasConflict integer not null,
    isDisputed integer not null,
    revision integer not null
  ) strict;
  create index place_by_until on place (until) where until is not null;

  -- A question now has a slot of its own. It leaves a blank behind, so that the outcome it replaced stays replaced.
  insert into entry select null, step, origin, topic, subject, 'question', value, author, at
    from entry where id in (select entry from fact) and ${IS_QUESTION};
  insert into fact select topic, subject, slot, id from entry where topic = 'decision' and slot = 'question';
  update entry set origin = 'replaced by ' || origin, value = null
    where id in (select entry from fact) and ${IS_QUESTION};

  -- What a basis now holds is taken from the bug as it is, so that later changes count.
  update entry set value = json_insert(value,
      '$.basis.severity', bug.severity,
      '$.basis.labels', bug.labels,
      '$.basis.hasThread', json(iif(bug.description is null, 'false', 'true')),
      '$.basis.duplicates', (select count(*) from bug copy where copy.duplicateOf = bug.id and not copy.isOpen))
    from bug where bug.id = subject and topic = 'decision' and value is not null;
  update entry set value = json_set(value, '$.basis.changedAt', null)
    where topic = 'decision' and value ->> '$.basis.changedAt' > at + 86400000;

  insert into move select null, origin, subject, 'waiting', at, 'lead', author, '', null, 0
    from entry where topic = 'decision' and value is not null group by origin order by id;
  insert into move select null, origin, subject, iif(state = 'sent', 'applied', state), at, 'tracker', null, detail, null, 0
    from delivery join entry using (origin) where topic = 'decision' and value is not null group by origin;
  drop table delivery;
  drop table standing;

  insert into setting select 'firstMeeting', json_object(
      'mark', ${setting('meetingMark')},
      'revision', ${setting('revision')},
      'step', (select coalesce(max(id), 0) from step where at < ${setting('lastMeetingEnd')}),
      'lastEndedAt', ${setting('lastMeetingEnd')})
    where ${setting('meetingMark')} is not null;
  insert into setting select 'followedSince', json_object(
      'time', coalesce(${setting('meetingMark')}, (select max(coalesce(changedAt, createdAt)) from bug), 0),
      'revision', ${setting('revision')})
    where exists (select 1 from bug);
  -- A saved view's filters now take several values.
  update setting set value = json_set(value, '$.savedViews', (
      select json_group_array(json_patch(saved.value, json_object('query', json_object(
        ${Object.entries(LIST_FILTERS).map(([one, many]) => `'${one}', null, '${many}', ${listOf(one)}`)},
        'confidence', null,
        'grades', json(case saved.value ->> '$.query.confidence'
          when 'confident' then '["sure"]' when 'unsure' then '["likely", "guess"]' end)))))
      from json_each(setting.value, '$.savedViews') saved))
    where name = 'preferences' and json_valid(value);
  delete from setting where name in ('meetingMark', 'lastMeetingEnd');
  insert into setting select 'needsUpgrade', 'true' where exists (select 1 from bug);
`;
