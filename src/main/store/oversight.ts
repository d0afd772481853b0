// The queries behind the overview and the clean-up.
import type { PlaceReason } from '../../shared/lifecycle';
import type { BugFields } from '../../shared/records';
import type { GradedStep } from '../../shared/steps';
import type { Place } from '../../shared/team';
import { BY_INDEX } from './mirror';
import type { Database } from './sqlite';

const OURS = "(:products = '[]' or product in (select value from json_each(:products)))";

export type FiledBug = Pick<BugFields, 'id' | 'product' | 'component' | 'reporter'> & {
  summary: string;
  createdAt: number;
  isRestricted: number | null;
};

export function filedSince(db: Database, time: number, products: string[]): FiledBug[] {
  return db
    .prepare<[object], FiledBug>(
      `select id, summary, product, component, reporter, createdAt, isRestricted from bug
       where ${BY_INDEX} and createdAt > :time and ${OURS}`,
    )
    .all({ time, products: JSON.stringify(products) });
}

/** The bugs that changed after a time or reached the mirror after a key, and those that a lead has decided. */
export function stirredIds(
  db: Database,
  time: number,
  lastKey: number | null,
  products: string[],
  place: Place | undefined,
): string[] {
  return db
    .prepare<[object], string>(
      `select id from bug where summary is not null and ${OURS}
         and (:component is null or (coalesce(product, '') = :product and coalesce(component, '') = :component))
         and (coalesce(changedAt, createdAt) > :time or key > :lastKey or key in (select bug from place where isDecided or changedAt > :time))`,
    )
    .pluck()
    .all({ time, lastKey, products: JSON.stringify(products), product: null, component: null, ...place });
}

export function firstFiling(db: Database): number | null {
  const earliest = (isOpen: number): string =>
    `select min(createdAt) as at from bug where summary is not null and isOpen = ${isOpen}`;
  return (
    db
      .prepare<[], number | null>(`select min(at) from (${earliest(0)} union all ${earliest(1)})`)
      .pluck()
      .get() ?? null
  );
}

/** Whether the tracker's own history says who held bugs when. */
export function hasOwnersHistory(db: Database): boolean {
  return db.prepare("select 1 from change where field = 'assigned_to' and not isObserved").get() !== undefined;
}

export interface BacklogBug
  extends Pick<BugFields, 'id' | 'summary' | 'severity' | 'priority' | 'labels' | 'createdAt' | 'changedAt'> {
  reason: PlaceReason;
  since: number | null;
  who: string | null;
  next: GradedStep | null;
  /** The chance of a fix in 180 days. */
  fixed: number | null;
}

/** The open bugs that a clean-up may offer: all but those that wait for something. `condition` narrows them. */
export function backlogBugs(db: Database, condition: string, products: string[], values: object = {}): BacklogBug[] {
  return db
    .prepare<[object], BacklogBug>(
      `select id, summary, severity, priority, labels, createdAt, bug.changedAt, reason, since, who, step as next, fixed
       from place left join forecast using (bug) cross join bug on key = place.bug
       where place not in ('closed', 'waiting') and ${OURS} and ${condition}`,
    )
    .all({ ...values, products: JSON.stringify(products) })
    .map((row) => ({ ...row, next: JSON.parse(String(row.next)) }));
}

export function candidatesFor(db: Database, ids: string[]): { id: string; login: string; probability: number }[] {
  return db
    .prepare<[string], { id: string; login: string; probability: number }>(
      `select id, login, probability from forecast_candidate cross join bug on key = forecast_candidate.bug
       where forecast_candidate.bug in (select key from bug where id in (select value from json_each(?))) order by probability desc`,
    )
    .all(JSON.stringify(ids));
}

export function restrictedAmong(db: Database, ids: string[]): Set<string> {
  const select = 'select id from bug where id in (select value from json_each(?)) and isRestricted';
  return new Set(db.prepare<[string], string>(select).pluck().all(JSON.stringify(ids)));
}
