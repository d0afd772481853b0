import { type AccountCounts, countAccounts } from './account-counts';
import { type ComponentCount, countComponents } from './components';
import type { Database } from './sqlite';

/** What an import concerns. Null stands for everything. */
export type Touched = {
  /** The bugs, and their originals before and after. */
  ids: string[];
  /** SQL for the bugs' keys. */
  keys: string;
  /** What they added to the counts before. */
  accounts: AccountCounts;
  components: ComponentCount[];
} | null;

/** Call it before the staged bugs replace the mirror's. */
export function touchedByStage(db: Database): NonNullable<Touched> {
  const keys = 'select key from stage.bug';
  const selects = ['id', 'duplicateOf'].flatMap((column) => [
    `select ${column} from stage.bug where ${column} is not null`,
    `select ${column} from main.bug where key in (${keys}) and ${column} is not null`,
  ]);
  const ids = db.prepare<[], string>(selects.join(' union ')).pluck().all();
  return { ids, keys, accounts: countAccounts(db, keys), components: countComponents(db, keys) };
}
