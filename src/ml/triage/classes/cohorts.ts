// The sets of earlier bugs that are like a report in one way each. What became of them is evidence for any question.
import { range } from '../../../shared/collections';
import { Best, countBelow } from '../../search';
import type { Scope } from '../activity-log';
import { daysBetween, decayTable } from '../decay';
import { cosinesOf, voteOf } from '../evidence/similar-bugs';
import { once, type Past, type Query } from '../query';

export interface Cohort {
  bugs: number[];
  weights: number[];
}

/** The newest bugs in one of the report's scopes. The weight falls to a quarter over them. */
function latest(scope: Scope, size: number): (query: Query) => Cohort {
  const weights = range(size).map((n) => 0.25 ** (n / size));
  return ({ log, report, filed, itself }) => {
    const members = log.membersOf(scope, report);
    const bugs: number[] = [];
    for (let n = countBelow(members, filed) - 1; n >= 0 && bugs.length < size; n--)
      if (members[n] !== itself) bugs.push(members[n]);
    return { bugs, weights };
  };
}

const asCohort = ({ items, scores }: Best): Cohort => ({ bugs: items, weights: scores.map(voteOf) });

/** The most similar among the newest `reach` of some bugs, each weighed by `weightOf`. */
function closest(
  query: Query,
  among: number[],
  reach: number,
  size: number,
  weightOf: (bug: number) => number = () => 1,
): Cohort {
  const cosines = cosinesOf(query);
  const best = new Best(size);
  for (let end = countBelow(among, query.filed), n = end - 1; n >= 0 && n >= end - reach; n--)
    if (cosines[among[n]] > best.floor) best.offer(among[n], cosines[among[n]] * weightOf(among[n]));
  return asCohort(best);
}

const movedBugs = once(({ corpus: { bugs } }: Past) => range(bugs.length).filter((bug) => bugs[bug].moves.length > 0));
const everyBug = ({ log, report }: Query): number[] => log.membersOf('all', report);
const similar = once((query: Query) => closest(query, everyBug(query), 8000, 60));
const RECENCY = decayTable(90);

const COHORTS = {
  all: latest('all', 400),
  product: latest('product', 150),
  component: latest('component', 150),
  componentLately: latest('component', 25),
  reporter: latest('reporter', 60),
  reporterInComponent: latest('reporterInComponent', 20),
  tag: latest('tag', 80),
  form: latest('form', 150),
  severity: latest('severity', 150),
  similar,
  closest: (query: Query): Cohort => ({ ...similar(query), bugs: similar(query).bugs.slice(0, 10) }),
  similarLately: (query: Query) =>
    closest(
      query,
      everyBug(query),
      2000,
      15,
      (bug) => RECENCY[daysBetween(query.past.corpus.index.filedAt[bug], query.time)],
    ),
  similarInComponent: (query: Query) => closest(query, query.log.membersOf('component', query.report), 2000, 20),
  similarMoved: (query: Query) =>
    closest(query, movedBugs(query.past), 4000, 20, (bug) => Number(query.log.bugs[bug].moves[0].at < query.time)),
};

export type CohortName = keyof typeof COHORTS;
export const COHORT_NAMES = Object.keys(COHORTS) as CohortName[];

const FINDERS = COHORT_NAMES.map((name) => once(COHORTS[name]));

/** In the order of `COHORT_NAMES`. */
export const cohortsOf = (query: Query): Cohort[] => FINDERS.map((find) => find(query));
export const cohortOf = (query: Query, name: CohortName): Cohort => FINDERS[COHORT_NAMES.indexOf(name)](query);
