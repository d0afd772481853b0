import type { ComponentView } from '../../shared/views';
import type { Database } from './sqlite';

export interface ComponentGuess {
  product: string;
  component: string;
  bugs: number;
  assignee: string | null;
}

export function saveComponentGuesses(db: Database, guesses: ComponentGuess[]): void {
  db.exec('update component set bugs = 0');
  const save = db.prepare(
    `insert into component (product, component, bugs, guessedAssignee) values (:product, :component, :bugs, :assignee)
     on conflict do update set bugs = excluded.bugs, guessedAssignee = excluded.guessedAssignee`,
  );
  for (const guess of guesses) save.run(guess);
}

/** Null says that the component has no default assignee, whatever the guess. */
export function chooseDefaultAssignee(db: Database, product: string, component: string, login: string | null): void {
  db.prepare('update component set chosenAssignee = ? where product = ? and component = ?').run(
    login ?? '',
    product,
    component,
  );
}

export function listComponents(db: Database): ComponentView[] {
  return db
    .prepare<[], ComponentView>(
      'select product, component, bugs, defaultAssignee from component where bugs > 0 order by product, component',
    )
    .all();
}

/** Each component's newest bugs, by whom they were first assigned to, as far as the mirror knows. */
export function firstAssignees(
  db: Database,
  newest: number,
): (Omit<ComponentGuess, 'assignee'> & { assignees: string[] })[] {
  const firstAssignee = db
    .prepare<[{ key: number }], string>(
      `select coalesce(
         (select removed from change where bug = :key and field = 'assigned_to' order by position),
         (select assignee from bug where key = :key), '')`,
    )
    .pluck();
  return db
    .prepare<[], { product: string; component: string; bugs: number; keys: string }>(
      `select coalesce(product, '') as product, coalesce(component, '') as component, count(*) as bugs,
         json_group_array(key order by createdAt desc, key desc) as keys
       from bug where summary is not null group by 1, 2`,
    )
    .all()
    .map(({ keys, ...component }) => ({
      ...component,
      assignees: (JSON.parse(keys) as number[]).slice(0, newest).map((key) => firstAssignee.get({ key }) ?? ''),
    }));
}
