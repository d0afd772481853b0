import { countBy, largestFirst } from '../../shared/collections';

const FEWEST_BUGS = 8;
const SHARE = 0.75;

/** The account that nearly all of a component's newest bugs first went to, if there is one. */
export function guessDefaultAssignee(firstAssignees: string[]): string | null {
  if (firstAssignees.length < FEWEST_BUGS) return null;
  const [[login, count]] = largestFirst(countBy(firstAssignees, (assignee) => assignee));
  return login !== '' && count >= SHARE * firstAssignees.length ? login : null;
}
