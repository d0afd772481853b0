import type { StepView } from '../../shared/views';
import type { Database } from './sqlite';

export type Topic = 'decision' | 'person' | 'rule' | 'component' | 'term' | 'meeting' | 'conflict';

export interface FactKey {
  topic: Topic;
  subject: string;
  slot: string;
}

export interface Entry extends FactKey {
  origin: string;
  /** Null takes the fact back. */
  value: unknown;
  author: string;
  at: number;
}

export interface Step {
  at: number;
  author: string;
  label: string;
  isMerge: boolean;
}

export type StoredEntry = Entry & { step: number };

type EntryRow = Omit<StoredEntry, 'value'> & { value: string | null };

const ENTRY = 'entry.topic, entry.subject, entry.slot, origin, value, entry.author, entry.at, entry.step';

function toEntry<Row extends EntryRow>(row: Row): Omit<Row, 'value'> & { value: unknown } {
  return { ...row, value: JSON.parse(row.value ?? 'null') };
}

function keysOf(db: Database, step: number): FactKey[] {
  return db.prepare<[number], FactKey>('select topic, subject, slot from entry where step = ? order by id').all(step);
}

/** Brings the facts under a step's keys into line with the journal, and returns those keys. */
function settle(db: Database, step: number): FactKey[] {
  const touched = '(topic, subject, slot) in (select topic, subject, slot from entry where step = ?)';
  db.prepare(`delete from fact where ${touched}`).run(step);
  db.prepare(
    `insert into fact select topic, subject, slot, max(entry.id) from entry join step on step.id = entry.step
     where state = 'done' and ${touched} group by 1, 2, 3`,
  ).run(step);
  return keysOf(db, step);
}

/** A new step ends the chance to redo earlier ones, though they stay in the log. */
export function appendStep(db: Database, { at, author, label, isMerge }: Step, entries: Entry[]): FactKey[] {
  db.exec("update step set state = 'dropped' where state = 'undone'");
  const step = Number(
    db.prepare("insert into step values (null, ?, ?, ?, 'done', ?)").run(at, author, label, Number(isMerge))
      .lastInsertRowid,
  );
  const insert = db.prepare(
    'insert into entry values (null, :step, :origin, :topic, :subject, :slot, :value, :author, :at)',
  );
  for (const entry of entries)
    insert.run({ ...entry, step, value: entry.value === null ? null : JSON.stringify(entry.value) });
  return settle(db, step);
}

export type Direction = 'undo' | 'redo';

export function nextStep(db: Database, direction: Direction): { id: number; label: string } | undefined {
  const which = direction === 'undo' ? "state = 'done' order by id desc" : "state = 'undone' order by id";
  return db.prepare<[], { id: number; label: string }>(`select id, label from step where ${which} limit 1`).get();
}

export function turnStep(db: Database, id: number, direction: Direction): FactKey[] {
  db.prepare('update step set state = ? where id = ?').run(direction === 'undo' ? 'undone' : 'done', id);
  return settle(db, id);
}

/** The facts in force on a topic, or on one subject or slot of it, oldest first. */
export function factsOn(db: Database, topic: Topic, only: Partial<Omit<FactKey, 'topic'>> = {}): StoredEntry[] {
  const conditions = ['topic', ...Object.keys(only)].map((column) => `fact.${column} = :${column}`).join(' and ');
  return db
    .prepare<[object], EntryRow>(
      `select ${ENTRY} from fact join entry on entry.id = fact.entry where value is not null and ${conditions} order by entry.id`,
    )
    .all({ topic, ...only })
    .map(toEntry);
}

/** Every decision ever entered on these bugs, once each, oldest first. */
export function decisionEntries(db: Database, bugs: string[]): (StoredEntry & { isInForce: boolean })[] {
  return db
    .prepare<[string], EntryRow & { isInForce: number }>(
      `select ${ENTRY}, max(fact.entry is not null) as isInForce from entry
       left join fact on (fact.topic, fact.subject, fact.slot, fact.entry) = (entry.topic, entry.subject, entry.slot, entry.id)
       where entry.topic = 'decision' and entry.subject in (select ids.value from json_each(?) ids) and entry.value is not null
       group by origin order by entry.id`,
    )
    .all(JSON.stringify(bugs))
    .map((row) => ({ ...toEntry(row), isInForce: row.isInForce === 1 }));
}

export function bugsOfDecisions(db: Database, origins: string[]): string[] {
  return db
    .prepare<[string], string>(
      `select subject from entry where topic = 'decision' and origin in (select ids.value from json_each(?) ids)
       group by subject order by min(id)`,
    )
    .pluck()
    .all(JSON.stringify(origins));
}

/** Keeps a bug's decisions with it when the tracker gives it another id. */
export function followRenamedBug(db: Database, from: string, to: string): void {
  for (const table of ['entry', 'fact'])
    db.prepare(`update or ignore ${table} set subject = ? where topic = 'decision' and subject = ?`).run(to, from);
  db.prepare('update move set bug = ? where bug = ?').run(to, from);
}

export function entriesOf(db: Database, step: number): StoredEntry[] {
  return db.prepare<[number], EntryRow>(`select ${ENTRY} from entry where step = ? order by id`).all(step).map(toEntry);
}

export interface JournalState {
  /** Every entry in force, those that take a fact back included. */
  inForce: Entry[];
  /** The origins that this copy has taken account of. An undone merge counts as never made. */
  seen: Set<string>;
}

export function readJournal(db: Database): JournalState {
  const seen = "select origin from entry join step on step.id = entry.step where state = 'done' or not isMerge";
  return {
    inForce: db
      .prepare<[], EntryRow>(`select ${ENTRY} from fact join entry on entry.id = fact.entry order by entry.id`)
      .all()
      .map(toEntry),
    seen: new Set(db.prepare<[], string>(seen).pluck().all()),
  };
}

export function listSteps(db: Database, limit: number): StepView[] {
  return db
    .prepare<[number], StepView>(`select id, at, author, label, state,
         (select count(*) from entry where step = step.id and topic = 'decision' and value is not null) as decisions
       from step order by id desc limit ?`)
    .all(limit);
}
