import { munkres } from 'munkres';
import { countBy } from '../../../shared/collections';
import { UserError } from '../../../shared/errors';
import type { Candidate } from '../../../shared/ranking';
import type { PlannedBug } from '../../../shared/suggestions';
import type { Project } from '../project';
import { storedReports, suggest } from '../ranking/suggesting';
import { members } from '../team/roster';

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

export async function plan(project: Project, ids: string[], includeUnsure: boolean): Promise<PlannedBug[]> {
  if (ids.length > MOST_BUGS) throw new UserError(`A plan covers at most ${MOST_BUGS} bugs; filter or select fewer.`);
  const reports = storedReports(project, ids);
  const suggestions = await suggest(project, reports, { top: 5, explain: false, reporterApart: true });
  const room = new Map(members(project).map(({ login, capacity, load }) => [login, capacity - load]));
  const options = suggestions.map(({ candidates, isConfident, isByRule }) => {
    if (isByRule) return [{ login: candidates[0].login, probability: 1 }];
    return isConfident || includeUnsure
      ? candidates.filter(({ probability }, rank) => rank === 0 || probability >= WEAKEST_STAND_IN)
      : [];
  });
  return bestAssignment(options, (login) => room.get(login) ?? 1).map((login, n) => ({
    id: ids[n],
    summary: reports[n].summary,
    login,
    step: null,
    reason: login ? null : options[n].length > 0 ? 'Those who fit are at capacity' : 'No confident suggestion',
    candidates: suggestions[n].candidates,
  }));
}
