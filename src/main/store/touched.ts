import type { Database } from './sqlite';

/** What an import concerns, as JSON lists for SQL. Null stands for everything. */
export type Touched = { logins: string; components: string; bugs: string } | null;

/** The logins and component names on the staged bugs, both as they were and as they will be. */
export function touchedByStage(db: Database): NonNullable<Touched> {
  const listOf = (...columns: [table: 'bug' | 'comment', column: string][]): string => {
    const selects = columns.flatMap(([table, column]) => [
      `select coalesce(${column}, '') as name from stage.${table}`,
      `select coalesce(${column}, '') from main.${table} where ${table === 'bug' ? 'key' : 'bug'} in (select key from stage.bug)`,
    ]);
    return String(
      db
        .prepare(`select json_group_array(name) from (${selects.join(' union ')})`)
        .pluck()
        .get(),
    );
  };
  return {
    logins: listOf(['bug', 'assignee'], ['bug', 'reporter'], ['comment', 'author']),
    components: listOf(['bug', 'component']),
    bugs: listOf(['bug', 'id'], ['bug', 'duplicateOf']),
  };
}

/** SQL that is true where `value` is in the list bound as `:touched`, or always if that is null. */
export const isTouched = (value: string): string =>
  `(:touched is null or ${value} in (select value from json_each(:touched)))`;
