import { z } from 'zod';
import { groupBy } from '../../../shared/collections';
import type { Assignment } from '../../../shared/decisions';
import { basisSchema, type DecisionView, decisionSchema } from '../../../shared/decisions';
import { judge, overallStanding } from '../../history/standing';
import { BugTable } from '../../store/bug-table';
import { findDelivery } from '../../store/deliveries';
import { type Entry, factsOn } from '../../store/journal';
import { idsWithStanding, saveStanding } from '../../store/queue';
import { getSetting } from '../../store/settings';
import type { Project } from '../project';

export const decisionFactSchema = z.object({ decision: decisionSchema, basis: basisSchema });

/** Gives a bug's decisions, each judged against the mirror. */
function judgeFor(
  project: Project,
): (id: string, facts: Entry[]) => { key: number | undefined; views: DecisionView[] } {
  const bugs = new BugTable(project.db);
  const { personOf } = project.directory();
  return (id, facts) => {
    const stored = bugs.get(id);
    const views = facts.flatMap(({ origin, value, author, at }) => {
      const fact = decisionFactSchema.safeParse(value).data;
      if (!fact || !stored) return [];
      const wasSent = findDelivery(project.db, origin)?.state === 'sent';
      return {
        origin,
        bug: id,
        author,
        at,
        ...fact,
        ...judge(fact.decision, fact.basis, stored.record, { wasSent, personOf }),
      };
    });
    return { key: stored?.key, views };
  };
}

function factsByBug({ db }: Project, ids?: Iterable<string>): Map<string, Entry[]> {
  return ids
    ? new Map(Array.from(ids, (id) => [id, factsOn(db, 'decision', { subject: id })]))
    : groupBy(factsOn(db, 'decision'), ({ subject }) => subject);
}

/** The decisions in force on these bugs, or on all. */
export function decisionsOn(project: Project, ids?: string[]): DecisionView[] {
  const judged = judgeFor(project);
  return [...factsByBug(project, ids)].flatMap(([id, facts]) => (facts.length > 0 ? judged(id, facts).views : []));
}

/** Records where these bugs, or all decided ones, now stand. Call it inside the write that moved them. */
export function refreshStandings(project: Project, ids?: Iterable<string>): void {
  const judged = judgeFor(project);
  for (const [id, facts] of factsByBug(project, ids)) {
    const { key, views } = judged(id, facts);
    const until = views.flatMap(({ decision }) => (decision.kind === 'snooze' ? decision.until : []))[0] ?? null;
    if (key !== undefined) saveStanding(project.db, key, overallStanding(views.map(({ standing }) => standing)), until);
  }
}

/** The lead's assignments that the tracker has not overruled. */
export function pendingAssignments(project: Project): Assignment[] {
  const { db } = project;
  return project.cached('assignments', String(getSetting(db, 'revision')), () => {
    const { personOf } = project.directory();
    const overruled = new Set(idsWithStanding(db, ['conflict', 'returned']));
    return factsOn(db, 'decision').flatMap(({ subject, value, at }) => {
      const decision = decisionFactSchema.safeParse(value).data?.decision;
      return decision?.kind === 'assign' && !overruled.has(subject)
        ? { id: subject, login: personOf(decision.login), at }
        : [];
    });
  });
}
