import type { Outcome } from '../../shared/meaning';
import type { BugFields } from '../../shared/records';
import { BY_INDEX } from './mirror';
import { type Database, listIn } from './sqlite';

const WORDS = ['summary', 'component', 'status', 'resolution', 'labels', 'duplicateOf', 'type', 'goneAs'] as const;

export type BugWords = Pick<BugFields, (typeof WORDS)[number] | 'fixedBy'>;

/** What is stored beside a bug's own fields, and follows from how they are read. */
export interface BugReading {
  outcome: Outcome;
  isPlan: boolean;
  component: string | null;
}

type Row = Omit<BugWords, 'fixedBy'> & { key: number; fixedBy: string | null; outcome: Outcome; isPlan: number };

/** Stores each bug's reading anew, and says how many changed. */
export function saveReadings(db: Database, read: (bug: BugWords) => BugReading): number {
  const changed: (string | number | null)[][] = [];
  const rows = db.prepare<[], Row>(`select key, ${WORDS}, fixedBy, outcome, isPlan from bug where summary is not null`);
  for (const row of rows.iterate()) {
    const { outcome, isPlan, component } = read({ ...row, fixedBy: listIn(row.fixedBy) });
    if (outcome !== row.outcome || Number(isPlan) !== row.isPlan || component !== row.component)
      changed.push([Number(outcome === 'open'), outcome, Number(isPlan), component, row.key]);
  }
  const save = db.prepare('update bug set isOpen = ?, outcome = ?, isPlan = ?, component = ? where key = ?');
  for (const values of changed) save.run(values);
  return changed.length;
}

export function newestTitlesAndLabels(db: Database, count: number): Pick<BugFields, 'summary' | 'labels'>[] {
  return db
    .prepare<[number], Pick<BugFields, 'summary' | 'labels'>>(
      `select summary, labels from bug where ${BY_INDEX} order by createdAt desc limit ?`,
    )
    .all(count);
}

export type WordCount = Pick<BugFields, 'status' | 'resolution' | 'type' | 'labels'> & { bugs: number };

/** How many bugs have each combination of words. Labels count on closed bugs only, and only if asked for. */
export function countWords(db: Database, withLabels: boolean): WordCount[] {
  return db
    .prepare<[], WordCount>(
      `select status, resolution, type, ${withLabels ? 'iif(isOpen, null, labels)' : 'null'} as labels, count(*) as bugs
       from bug where summary is not null group by 1, 2, 3, 4`,
    )
    .all();
}
