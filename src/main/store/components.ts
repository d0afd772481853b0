import type { Database } from './sqlite';
import { isTouched } from './touched';

export interface ComponentGuess {
  product: string;
  component: string;
  bugs: number;
  assignee: string | null;
}

export function saveComponentGuesses(db: Database, touched: string | null, guesses: ComponentGuess[]): void {
  db.prepare(`delete from component where ${isTouched('component')}`).run({ touched });
  const save = db.prepare('insert into component values (:product, :component, :bugs, :assignee)');
  for (const guess of guesses) save.run(guess);
}

export function readComponents(db: Database): ComponentGuess[] {
  return db
    .prepare<[], ComponentGuess>('select product, component, bugs, guessedAssignee as assignee from component')
    .all();
}

/** Each touched component's newest bugs, by whom they were first assigned to, as far as the mirror knows. */
export function firstAssignees(
  db: Database,
  touched: string | null,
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
    .prepare<[object], { product: string; component: string; bugs: number; keys: string }>(
      `select coalesce(product, '') as product, coalesce(component, '') as component, count(*) as bugs,
         json_group_array(key order by createdAt desc, key desc) as keys
       from bug where summary is not null and ${isTouched("coalesce(component, '')")} group by 1, 2`,
    )
    .all({ touched })
    .map(({ keys, ...component }) => ({
      ...component,
      assignees: (JSON.parse(keys) as number[]).slice(0, newest).map((key) => firstAssignee.get({ key }) ?? ''),
    }));
}
