import type { Database } from './sqlite';
import { tokenised } from './tokenised';

/** SQL for a column as it is indexed. ASCII is spared the call. */
export function indexed(column: string): string {
  return `iif(octet_length(${column}) > length(${column}), tokenised(${column}), ${column})`;
}

/** Quotes each word, so that nothing the lead types is read as search syntax. The last may be unfinished. */
export function matchQuery(search: string): string {
  const words = search.split(/\s+/).map((word) => `"${tokenised(word.replace(/["\0]/g, ' '))}"`);
  return `${words.join(' ')}*`;
}

/** The index starts a new segment at each key that is out of order. */
const textsOf = (bugs: string): string =>
  `key, ${indexed('summary')}, ${indexed('description')} from ${bugs} and summary is not null order by key`;

/** `bugs` is a table and a condition, such as `bug where key > 9`. */
export function addToIndex(db: Database, bugs: string): void {
  db.exec(`insert into main.bug_text (rowid, summary, description) select ${textsOf(bugs)}`);
}

/** Call it while the rows still hold the text that was indexed. No trace of their words stays in the index. */
export function removeFromIndex(db: Database, bugs: string): void {
  db.exec(`insert into main.bug_text (bug_text, rowid, summary, description) select 'delete', ${textsOf(bugs)}`);
}

export function clearIndex(db: Database): void {
  db.exec("insert into main.bug_text (bug_text) values ('delete-all')");
}

/**
 * Segments of a size that is built within the processor's cache, and seldom merged, make a large import a third quicker
 * to index. They are merged a little at a time, or the next small import would have to merge them all.
 */
export function tuneIndex(db: Database): void {
  db.exec(
    "insert into main.bug_text (bug_text, rank) values ('hashsize', 8000000), ('automerge', 16), ('crisismerge', 64)",
  );
}
