import type { Outcome } from '../../shared/meaning';
import type { BugRecord } from '../../shared/records';
import { AccountTally, tallyAccounts } from './account-counts';
import { ComponentTally, tallyComponents } from './components';
import type { Database } from './sqlite';

/** What some bugs add to the counts. */
export class Tallies {
  constructor(
    readonly accounts = new AccountTally(),
    readonly components = new ComponentTally(),
  ) {}

  add(key: number, record: BugRecord, outcome: Outcome): void {
    this.accounts.addBug(record, outcome);
    for (const comment of record.comments) this.accounts.addComment(comment);
    if (record.summary !== null) this.components.add(key, record.product, record.component, record.createdAt);
  }
}

/** Of the mirror's bugs whose keys the SQL in `keys` selects, or of all. */
function talliesOf(db: Database, keys?: string): Tallies {
  const among = (key: string): string => (keys ? `${key} in (${keys})` : 'true');
  return new Tallies(tallyAccounts(db, among('key'), among('bug')), tallyComponents(db, among('key')));
}

/** What an import concerns. */
export interface Touched {
  /** The bugs, and their originals before and after. Null stands for every bug, and then there is no `before`. */
  ids: string[] | null;
  before?: Tallies;
  after: Tallies;
}

export const everyBug = (db: Database, after = talliesOf(db)): Touched => ({ ids: null, after });

/** What is touched while `replace` puts the staged bugs in the place of the mirror's. */
export function touchedByStage(db: Database, replace: () => void, staged?: Tallies): Touched {
  const keys = 'select key from stage.bug';
  const selects = ['id', 'duplicateOf'].flatMap((column) => [
    `select ${column} from stage.bug where ${column} is not null`,
    `select ${column} from main.bug where key in (${keys}) and ${column} is not null`,
  ]);
  const [ids, before] = [db.prepare<[], string>(selects.join(' union ')).pluck().all(), talliesOf(db, keys)];
  replace();
  return { ids, before, after: staged ?? talliesOf(db, keys) };
}
