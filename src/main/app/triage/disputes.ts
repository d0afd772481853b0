// Where two leads disagree. A dispute is a fact too: it holds the colleague's entry until the lead picks a side.
import { z } from 'zod';
import { areRivals, type Decision } from '../../../shared/decisions';
import { decisionFactSchema } from '../../../shared/lifecycle';
import { type Entry, type FactKey, factsOn } from '../../store/journal';
import type { Database } from '../../store/sqlite';

export const disputedSchema = z.object({
  topic: z.enum(['decision', 'person', 'rule', 'component', 'term']),
  subject: z.string(),
  slot: z.string(),
  value: z.unknown(),
});

export interface Dispute {
  fact: Entry;
  theirs: z.infer<typeof disputedSchema>;
}

type Statement = FactKey & { value?: unknown };

export function decisionIn({ value }: { value?: unknown }): Decision | undefined {
  return decisionFactSchema.safeParse(value).data?.decision;
}

/** Whether only one of the two can hold. */
export function clash(a: Statement, b: Statement): boolean {
  if (a.topic !== b.topic || a.subject !== b.subject) return false;
  const [one, other] = [decisionIn(a), decisionIn(b)];
  return a.slot === b.slot || Boolean(one && other && areRivals(one, other));
}

export function openDisputes(db: Database): Dispute[] {
  return factsOn(db, 'conflict').flatMap((fact) => {
    const theirs = disputedSchema.safeParse(fact.value).data;
    return theirs ? { fact, theirs } : [];
  });
}

export function disputedBugs(db: Database): Set<string> {
  return new Set(openDisputes(db).flatMap(({ theirs }) => (theirs.topic === 'decision' ? theirs.subject : [])));
}

/** The bug that a fact is about, if any. A dispute's subject is the key of what is disputed. */
export function bugOf({ topic, subject }: FactKey): string | undefined {
  if (topic === 'decision') return subject;
  const [disputedTopic, bug] = topic === 'conflict' ? JSON.parse(subject) : [];
  return disputedTopic === 'decision' ? String(bug) : undefined;
}

/** The entry that takes a fact back. */
export function retraction({ topic, subject, slot }: FactKey): FactKey & { value: null } {
  return { topic, subject, slot, value: null };
}
