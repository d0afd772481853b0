import type { QueueOrder, QueueQuery, QueueRow, QueueView } from '../../shared/queue';
import { GRADES, STEP_KINDS } from '../../shared/steps';
import { DAY } from '../../shared/time';
import { LEAST_SEVERE } from '../../shared/urgency';
import type { StepGroup } from '../../shared/views';
import { HAS_RETURNED } from './places';
import { matchQuery } from './search-index';
import type { Database } from './sqlite';

/** What the views mean for this project and this lead. */
export interface QueueContext {
  lastActivity: number;
  meetingMark: number;
  meetingRevision: number;
  /** 1 once a meeting has been finished. */
  hasMet: number;

  ownProducts: string[];
  inactive: string[];
  /** Every login of the people whom the query names. */
  holderLogins: string[];
  reporterLogins: string[];
}

const among = (list: keyof QueueContext | keyof QueueQuery): string => `in (select value from json_each(:${list}))`;
const placed = (condition: string): string => `key in (select bug from place where ${condition})`;
const open = (condition: string): string => `isOpen = 1 and ${placed(condition)}`;

const LAST_CHANGE = 'coalesce(bug.changedAt, createdAt)';
// A bug that has returned is in the meeting however old it is. Where its date is too rough to tell, or absent,
// what counts is whether it reached the project after the last meeting.
const FRESH = `(coalesce(${LAST_CHANGE} > :meetingMark, not :hasMet)
  or ${placed(`revision > :meetingRevision and ${HAS_RETURNED}`)}
  or (:hasMet and coalesce(${LAST_CHANGE} > :meetingMark - ${DAY}, true) and ${placed('revision > :meetingRevision')}))`;
const OURS = `(:ownProducts = '[]' or product ${among('ownProducts')})`;
// "is" keeps the join a left one, so that the queue's index goes first: the meeting needs few of the places.
const NEEDS_TRIAGE = "(place = 'triage') is true";
const untriaged = (condition = 'true'): string => `isOpen = 1 and ${OURS} and ${condition} and ${NEEDS_TRIAGE}`;

const VIEWS: Record<QueueView, string> = {
  meeting: untriaged(FRESH),
  backlog: untriaged(`not ${FRESH}`),
  untriaged: untriaged(),
  waiting: placed('waitingSince is not null'),
  snoozed: open("reason = 'snoozed'"),
  parked: open("reason = 'parked'"),
  decided: placed('isDecided'),
  conflicts: placed('hasConflict or isDisputed'),
  inactive: `${OURS} and ${open(`holder ${among('inactive')} and not isExcused`)}`,
  open: 'isOpen = 1',
  all: 'isOpen in (0, 1)',
};

/** Closed bugs come last. */
const URGENCY = 'coalesce(urgency, 99)';
const inOrder = (column: string, values: object): string =>
  `case ${column} ${Object.keys(values)
    .map((value, n) => `when '${value}' then ${n}`)
    .join(' ')} end`;
const IMPORTANCE = `min(${URGENCY}, ${LEAST_SEVERE + 1}), fixed desc, createdAt desc`;

const ORDERS: Record<QueueOrder, string> = {
  important: IMPORTANCE,
  step: `${inOrder('grade', GRADES)} nulls last, ${inOrder('kind', STEP_KINDS)}, duplicateGroup, ${IMPORTANCE}`,
  newest: 'createdAt desc',
  oldest: 'createdAt, key',
  changed: 'bug.changedAt desc',
  severity: `${URGENCY}, createdAt desc`,
  confidence: 'probability desc, createdAt desc',
  waited: 'waitingSince nulls last, createdAt',
};

/** SQLite leaves out a left join whose columns are not read. */
const BUGS = 'bug left join place on place.bug = key left join forecast on forecast.bug = key';

const forecasted = (condition: string): string => `key in (select bug from forecast where ${condition})`;

const FILTERS: Record<Exclude<keyof QueueQuery, 'view' | 'order'>, string> = {
  search: 'key in (select rowid from bug_text where bug_text match :match union select key from bug where id = :id)',
  ids: `id ${among('ids')}`,
  products: `coalesce(product, '') ${among('products')}`,
  components: `coalesce(component, '') ${among('components')}`,
  severities: `severity ${among('severities')}`,
  priorities: `priority ${among('priorities')}`,
  milestones: `milestone ${among('milestones')}`,
  types: `bug.type ${among('types')}`,
  labels: `exists (select 1 from json_each(:labels)
    where instr(',' || replace(lower(labels), ', ', ',') || ',', ',' || lower(value) || ','))`,
  reporters: `reporter ${among('reporterLogins')}`,
  holders: `(${placed(`holder ${among('holderLogins')}`)}
  or (assignee ${among('holderLogins')} and not ${placed('holder is not null')}))`,
  reasons: placed(`reason ${among('reasons')}`),
  isSevere: placed(`urgency <= ${LEAST_SEVERE}`),
  waitingBefore: placed('since < :waitingBefore'),
  maxAgeDays: `createdAt >= :lastActivity - :maxAgeDays * ${DAY}`,
  steps: forecasted(`kind ${among('steps')}`),
  grades: forecasted(`grade ${among('grades')}`),
  suits: 'key in (select bug from forecast_candidate where login = :suits)',
};

function select<Value>(db: Database, what: string, query: QueueQuery, context: QueueContext, tail = ''): Value[] {
  const search = query.search.trim();
  const values = {
    ...query,
    ...context,
    search,
    match: matchQuery(search),
    id: search.replace(/^#/, '').toUpperCase(),
  };
  const isSet = (value: unknown): boolean => (Array.isArray(value) ? value.length > 0 : Boolean(value));
  const filters = Object.entries(FILTERS).flatMap(([name, condition]) =>
    isSet(values[name as keyof QueueQuery]) ? condition : [],
  );
  const bound = Object.entries(values).map(([name, value]) => [
    name,
    typeof value === 'object' || typeof value === 'boolean' ? JSON.stringify(value) : value,
  ]);
  return db
    .prepare<[object], Value>(
      `select ${what} from ${BUGS} where summary is not null and ${[VIEWS[query.view], ...filters].join(' and ')} ${tail}`,
    )
    .pluck()
    .all(Object.fromEntries(bound));
}

export function queueIds(db: Database, query: QueueQuery, context: QueueContext, limit = -1): string[] {
  const exactFirst = query.search ? 'id = :id desc,' : '';
  const bestFitFirst = query.suits
    ? '(select probability from forecast_candidate where login = :suits and bug = key) desc,'
    : '';
  return select(
    db,
    'id',
    query,
    context,
    `order by ${exactFirst} ${bestFitFirst} ${ORDERS[query.order]} limit ${limit}`,
  );
}

export function queueSize(db: Database, query: QueueQuery, context: QueueContext): number {
  return select<number>(db, 'count(*)', query, context)[0];
}

/** The runs of bugs with one step and grade, among those listed. */
export function stepGroups(db: Database, ids: string[]): StepGroup[] {
  return db
    .prepare<[string], StepGroup>(
      `select kind, grade, count(*) as count from json_each(?) listed cross join bug on bug.id = listed.value
       left join forecast on forecast.bug = bug.key group by kind, grade order by min(listed.key)`,
    )
    .all(JSON.stringify(ids));
}

type StoredRow = Omit<QueueRow, 'decisions' | 'holderName'>;

export function queueRows(db: Database, ids: string[]): StoredRow[] {
  return db
    .prepare<[string], StoredRow>(
      `select bug.id, summary, product, component, severity, resolution, createdAt,
         coalesce(place, 'closed') as place, coalesce(reason, 'closed') as reason, since, holder, waitingSince,
         hasConflict, isDisputed, step as next, duplicateGroup
       from json_each(?) cross join bug on bug.id = value
       left join place on place.bug = bug.key left join forecast on forecast.bug = bug.key and isOpen`,
    )
    .all(JSON.stringify(ids))
    .map((row) => ({
      ...row,
      next: JSON.parse(String(row.next)),
      hasConflict: Boolean(row.hasConflict),
      isDisputed: Boolean(row.isDisputed),
    }));
}
