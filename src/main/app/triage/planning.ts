import { munkres } from 'munkres';
import type { ValidInput } from '../../../shared/api';
import { countBy } from '../../../shared/collections';
import { UserError } from '../../../shared/errors';
import type { Candidate } from '../../../shared/ranking';
import type { GradedStep } from '../../../shared/steps';
import type { PlannedBug, Suggestion } from '../../../shared/suggestions';
import type { Project } from '../project';
import { storedReports } from '../ranking/reports';
import { suggest } from '../ranking/suggesting';
import { members } from '../team/roster';
import { circleThrough } from './duplicates';
import { placesOf } from './lifecycle';

const MOST_BUGS = 500;
/** A bug goes to its second choice only if that person is this likely to be right. */
const WEAKEST_STAND_IN = 0.1;

/** The assignment with the most expected right picks, giving no one more than their room. */
export function bestAssignment(options: Candidate[][], roomOf: (login: string) => number): (string | null)[] {
  const demand = countBy(options.flat(), ({ login }) => login);
  const seats = [...demand].flatMap(([login, wanted]) =>
    Array<string>(Math.max(0, Math.min(wanted, roomOf(login)))).fill(login),
  );
  const fit = options.map((candidates) =>
    seats.map((seat) => candidates.find(({ login }) => login === seat)?.probability ?? 0),
  );
  const chosen = Array<string | null>(options.length).fill(null);
  if (seats.length === 0) return chosen;
  for (const [bug, seat] of munkres(fit.map((row) => row.map((value) => -value))))
    if (fit[bug][seat] > 0) chosen[bug] = seats[seat];
  return chosen;
}

/** The people to choose among for a bug, each with the chance that they fix it. */
function optionsFor({ next, candidates, isByRule }: Suggestion, takesStep: boolean): Candidate[] {
  if ('login' in next && next.login && (isByRule || (takesStep && next.login !== candidates[0]?.login)))
    return [{ login: next.login, probability: next.probability }];
  return candidates.filter(({ probability }, rank) => rank === 0 || probability >= WEAKEST_STAND_IN);
}

export async function plan(project: Project, { ids, includeUnsure, steps }: ValidInput<'plan'>): Promise<PlannedBug[]> {
  if (ids.length > MOST_BUGS) throw new UserError(`A plan covers at most ${MOST_BUGS} bugs; filter or select fewer.`);
  const reports = storedReports(project, ids);
  const suggestions = await suggest(project, reports, { top: 5, explain: false, reporterApart: true });
  const placeOf = placesOf(project);
  const { nameOf } = project.directory();

  const proposals = suggestions.map(
    (suggestion): { reason: string | null; takesStep: boolean; options: Candidate[] } => {
      const { id, next, isConfident } = suggestion;
      if (placeOf(id).place !== 'triage') return { reason: 'Already decided or closed', takesStep: false, options: [] };
      if (!includeUnsure && !(steps ? next.grade !== 'guess' : isConfident))
        return { reason: 'No confident suggestion', takesStep: false, options: [] };
      // A bug is never closed on a guess.
      const takesStep =
        steps && (next.kind !== 'duplicate' || (next.grade !== 'guess' && !circleThrough(project, id, next.id)));
      const needsPerson = !takesStep || next.kind === 'assign' || (next.kind === 'move' && next.login !== null);
      return { reason: null, takesStep, options: needsPerson ? optionsFor(suggestion, takesStep) : [] };
    },
  );
  const room = new Map(members(project).map(({ login, capacity, load }) => [login, capacity - load]));
  const logins = bestAssignment(
    proposals.map(({ options }) => options),
    (login) => room.get(login) ?? 1,
  );

  return suggestions.map(({ id, next, candidates, fate }, n) => {
    const [{ reason, takesStep, options }, login] = [proposals[n], logins[n]];
    const person = { login, name: login && nameOf(login) };
    const { reasons: _, ...proposed } = next;
    let step: GradedStep | null = null;
    if (takesStep && proposed.kind !== 'assign')
      step = proposed.kind === 'move' ? { ...proposed, ...person } : proposed;
    else if (proposed.kind === 'assign' && proposed.login === login) step = proposed;
    else if (login)
      step = {
        kind: 'assign',
        login,
        name: nameOf(login),
        probability: fate.fixed * (options.find((each) => each.login === login)?.probability ?? 0),
        grade: 'guess',
      };
    const shortfall = options.length > 0 ? 'Those who fit are at capacity' : 'No one to suggest';
    return { id, summary: reports[n].summary, login, step, reason: step ? null : (reason ?? shortfall), candidates };
  });
}
