import type { Standing } from '../../shared/decisions';
import type { QueueOrder, QueueQuery, QueueRow, QueueView } from '../../shared/queue';
import { DAY } from '../../shared/time';
import type { Database } from './sqlite';

/** What the views mean for this project and this lead. */
export interface QueueContext {
  clock: number;
  lastActivity: number;
  meetingMark: number;
  confidentFrom: number;
  products: string[];
  placeholders: string[];
  /** Product, component and login, joined by line breaks. */
  defaultAssignees: string[];
  untriagedStatuses: string[];
  acceptedStatuses: string[];
  inactive: string[];
  /** The logins of the person in the query's `heldBy`. */
  holders: string[];
}

const among = (list: keyof QueueContext): string => `in (select value from json_each(:${list}))`;
const withStanding = (condition: string): string => `key in (select bug from standing where ${condition})`;

const ASLEEP = "standing = 'snoozed' and (until is null or until > :clock)";
const UNDECIDED = `not ${withStanding(`standing in ('pending', 'settled', 'conflict') or ${ASLEEP}`)}`;
const UNTRIAGED = `isOpen = 1 and ${UNDECIDED} and (
  coalesce(assignee, '') = '' or assignee ${among('placeholders')} or upper(coalesce(status, '')) ${among('untriagedStatuses')}
  or (upper(coalesce(status, '')) not ${among('acceptedStatuses')}
      and coalesce(product, '') || char(10) || coalesce(component, '') || char(10) || assignee ${among('defaultAssignees')}))`;
// A bug that wakes from a snooze comes back to the meeting, however old it is. So does one with no date.
const FRESH = `(coalesce(changedAt, createdAt, :meetingMark + 1) > :meetingMark or ${withStanding("standing = 'snoozed'")})`;
const OURS = `(:products = '[]' or product ${among('products')})`;

const VIEWS: Record<QueueView, string> = {
  meeting: `${OURS} and ${FRESH} and ${UNTRIAGED}`,
  backlog: `${OURS} and not ${FRESH} and ${UNTRIAGED}`,
  untriaged: `${OURS} and ${UNTRIAGED}`,
  snoozed: withStanding(ASLEEP),
  decided: withStanding("standing in ('pending', 'settled', 'conflict')"),
  conflicts: `key in (select bug from standing where standing = 'conflict'
    union select key from bug where id in (select value ->> 'subject' from fact join entry on entry.id = fact.entry
      where fact.topic = 'conflict' and value ->> 'topic' = 'decision'))`,
  inactive: `${OURS} and isOpen = 1 and assignee ${among('inactive')} and ${UNDECIDED}`,
  open: 'isOpen = 1',
  all: 'isOpen in (0, 1)',
};

const SEVERITIES = [
  'blocker',
  's1',
  'highest',
  'critical',
  's2',
  'high',
  'major',
  'normal',
  's3',
  'medium',
  'minor',
  's4',
  'low',
  'trivial',
  'enhancement',
];

const ORDERS: Record<QueueOrder, string> = {
  newest: 'createdAt desc',
  oldest: 'createdAt, key',
  changed: 'changedAt desc',
  severity: `case lower(severity) ${SEVERITIES.map((name, rank) => `when '${name}' then ${rank}`).join(' ')} else 8 end, createdAt desc`,
  confidence: '(select probability from forecast where bug = key) desc, createdAt desc',
};

const CONFIDENT = 'key in (select bug from forecast where probability >= :confidentFrom)';

const FILTERS: Record<Exclude<keyof QueueQuery, 'view' | 'order'>, string> = {
  search:
    'key in (select rowid from bug_text where bug_text match :match union select key from bug where id = :search)',
  product: "coalesce(product, '') = :product",
  component: "coalesce(component, '') = :component",
  severity: 'severity = :severity',
  maxAgeDays: `createdAt >= :lastActivity - :maxAgeDays * ${DAY}`,
  confidence: `(${CONFIDENT}) = (:confidence = 'confident')`,
  heldBy: `assignee ${among('holders')}`,
  suits: 'key in (select bug from forecast where login = :suits)',
};

/** Quotes each word, so that nothing the lead types is read as search syntax. The last may be unfinished. */
function matchQuery(search: string): string {
  const words = search.split(/\s+/).map((word) => `"${word.replace(/["\0]/g, ' ')}"`);
  return `${words.join(' ')}*`;
}

function select<Value>(db: Database, what: string, query: QueueQuery, context: QueueContext, tail = ''): Value[] {
  const search = query.search.trim();
  const values = { ...query, search, match: matchQuery(search) };
  const filters = Object.entries(FILTERS).flatMap(([name, condition]) =>
    values[name as keyof QueueQuery] ? condition : [],
  );
  const lists = Object.entries(context).map(([name, value]) => [
    name,
    Array.isArray(value) ? JSON.stringify(value) : value,
  ]);
  return db
    .prepare<[object], Value>(
      `select ${what} from bug where summary is not null and ${[VIEWS[query.view], ...filters].join(' and ')} ${tail}`,
    )
    .pluck()
    .all({ ...values, ...Object.fromEntries(lists) });
}

export function queueIds(db: Database, query: QueueQuery, context: QueueContext, limit = -1): string[] {
  return select(db, 'id', query, context, `order by ${ORDERS[query.order]} limit ${limit}`);
}

export function queueSize(db: Database, query: QueueQuery, context: QueueContext): number {
  return select<number>(db, 'count(*)', query, context)[0];
}

export function queueRows(db: Database, ids: string[]): Omit<QueueRow, 'decisions'>[] {
  return db
    .prepare<[string], Omit<QueueRow, 'decisions'>>(
      'select bug.id, summary, product, component, severity, resolution, createdAt from json_each(?) join bug on bug.id = value',
    )
    .all(JSON.stringify(ids));
}

export function saveStanding(db: Database, bug: number, standing: Standing | null, until: number | null): void {
  if (standing) db.prepare('replace into standing values (?, ?, ?)').run(bug, standing, until);
  else db.prepare('delete from standing where bug = ?').run(bug);
}

export function idsWithStanding(db: Database, standings: Standing[]): string[] {
  return db
    .prepare<[string], string>(
      'select id from standing join bug on key = standing.bug where standing in (select value from json_each(?))',
    )
    .pluck()
    .all(JSON.stringify(standings));
}
