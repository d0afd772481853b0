import type { Assignment } from '../../../shared/decisions';
import { decisionFactSchema } from '../../../shared/lifecycle';
import { factsOn } from '../../store/journal';
import { placeLookup } from '../../store/places';
import { getSetting } from '../../store/settings';
import type { Project } from '../project';

/** The lead's assignments of open bugs that have not been overruled, handed back or passed on. */
export function pendingAssignments(project: Project): Assignment[] {
  const { db } = project;
  return project.cached('assignments', String(getSetting(db, 'revision')), () => {
    const { personOf } = project.directory();
    const placeOf = placeLookup(db);
    return factsOn(db, 'decision', { slot: 'outcome' }).flatMap(({ subject, value, at }) => {
      const decision = decisionFactSchema.safeParse(value).data?.decision;
      if (decision?.kind !== 'assign') return [];
      const { place, holder } = placeOf(subject) ?? {};
      return place !== 'closed' && holder === personOf(decision.login) ? { id: subject, login: holder, at } : [];
    });
  });
}
