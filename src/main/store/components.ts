import { componentKey } from '../../shared/history';
import type { Database } from './sqlite';

export interface ComponentCount {
  product: string;
  component: string;
  bugs: number;
}

export type ComponentGuess = ComponentCount & { assignee: string | null };

/** Looking for each of more components than this takes longer than one sort of them all. */
const MOST_SOUGHT = 60;
const PLACE = "coalesce(product, '') as product, coalesce(component, '') as component";

/** Over the bugs whose keys `keys` selects. */
export function countComponents(db: Database, keys: string): ComponentCount[] {
  const select = `select ${PLACE}, count(*) as bugs from main.bug where key in (${keys}) and summary is not null group by 1, 2`;
  return db.prepare<[], ComponentCount>(select).all();
}

export function readComponents(db: Database): ComponentGuess[] {
  return db
    .prepare<[], ComponentGuess>('select product, component, bugs, guessedAssignee as assignee from component')
    .all();
}

type Sampled = ComponentCount & { keys: number[] };

function sampleAll(db: Database, newest: number): Sampled[] {
  return db
    .prepare<[], ComponentCount & { keys: string }>(
      `select ${PLACE}, count(*) as bugs, json_group_array(key order by createdAt desc, key desc) as keys
       from bug where summary is not null group by 1, 2`,
    )
    .all()
    .map(({ keys, ...component }) => ({ ...component, keys: JSON.parse(keys).slice(0, newest) }));
}

function sampleSome(db: Database, before: ComponentCount[], after: ComponentCount[], newest: number): Sampled[] {
  const stored = new Map(readComponents(db).map((each) => [componentKey(each), each.bugs]));
  const counts = new Map<string, ComponentCount>();
  for (const change of [...before.map((each) => ({ ...each, bugs: -each.bugs })), ...after]) {
    const key = componentKey(change);
    counts.set(key, { ...change, bugs: change.bugs + (counts.get(key)?.bugs ?? stored.get(key) ?? 0) });
  }
  const newestFirst = 'order by createdAt desc, key desc limit :limit';
  // Each half of the queue's index is read from its newest end, and only as far as it takes.
  const halves = [0, 1].map(
    (isOpen) => `select * from (select key, createdAt from bug where summary is not null and isOpen = ${isOpen}
      and coalesce(product, '') = :product and coalesce(component, '') = :component ${newestFirst})`,
  );
  const select = db.prepare<[object], number>(`${halves.join(' union all ')} ${newestFirst}`).pluck();
  return Array.from(counts.values(), ({ product, component, bugs }) => ({
    product,
    component,
    bugs,
    keys: select.all({ product, component, limit: Math.min(newest, bugs) }),
  }));
}

/** Counts the touched components' bugs, and stores what `guess` makes of whom the newest were first assigned to. */
export function recountComponents(
  db: Database,
  touched: { keys: string; components: ComponentCount[] } | null,
  newest: number,
  guess: (firstAssignees: string[]) => string | null,
): void {
  const after = touched ? countComponents(db, touched.keys) : [];
  const isWhole = !touched || after.length > MOST_SOUGHT;
  const sampled = isWhole ? sampleAll(db, newest) : sampleSome(db, touched.components, after, newest);
  const firstAssignee = db
    .prepare<[{ key: number }], string>(
      `select coalesce(
         (select removed from change where bug = :key and field = 'assigned_to' order by position),
         (select assignee from bug where key = :key), '')`,
    )
    .pluck();
  if (isWhole) db.exec('delete from component');
  const save = db.prepare('replace into component values (?, ?, ?, ?)');
  for (const { product, component, bugs, keys } of sampled)
    save.run(product, component, bugs, guess(keys.map((key) => firstAssignee.get({ key }) ?? '')));
  db.exec('delete from component where bugs = 0');
}
