// The sets of earlier bugs that are like a report in one way each. What became of them is evidence for any question.
import { range } from '../../../shared/collections';
import { closest } from '../../text/similar';
import { daysBetween, decayTable } from '../decay';
import { voteOf } from '../evidence/similar-bugs';
import type { Scope } from '../past/scopes';
import { once, type Past, type Query, wordMatchesOf } from '../query';

export interface Cohort {
  bugs: number[];
  weights: number[];
}

/** The newest bugs in one of the report's scopes. The weight falls to a quarter over them. */
function latest(scope: Scope, size: number): (query: Query) => Cohort {
  const weights = range(size).map((n) => 0.25 ** (n / size));
  return ({ log, groups, time, itself }) => {
    const filings = log.filingsBy(scope);
    const start = filings.startOf(groups[scope]);
    const bugs: number[] = [];
    for (let n = filings.endOf(groups[scope], time) - 1; n >= start && bugs.length < size; n--)
      if (filings.bugs[n] !== itself) bugs.push(filings.bugs[n]);
    return { bugs, weights };
  };
}

/** The most similar of the bugs filed by then, each weighed by `weightOf`. */
function mostSimilar(query: Query, size: number, weightOf: (bug: number) => number): Cohort {
  const { items, scores } = closest(wordMatchesOf(query), size, (bug) => (bug < query.filed ? weightOf(bug) : 0));
  return { bugs: items, weights: scores.map(voteOf) };
}

const firstMovesOf = once(({ facts }: Past) => {
  const { bugs, times } = facts.classes.places.states;
  const firstMoves = new Float64Array(facts.ids.length).fill(Number.POSITIVE_INFINITY);
  for (let n = bugs.length - 1; n >= 0; n--) if (times[n] > facts.filedAt[bugs[n]]) firstMoves[bugs[n]] = times[n];
  return firstMoves.some(Number.isFinite) ? firstMoves : [];
});

const REACH = 8000;
const MOST_LOOSE = 250;
const RECENCY = decayTable(90);
const similar = once((query: Query) => mostSimilar(query, 60, (bug) => Number(bug >= query.filed - REACH)));

/**
 * Many fainter matches, which say what area a report is in where the closest few may mislead.
 * Among so many, the search's rough order will do, and saves sorting them.
 */
function looselySimilar(query: Query): Cohort {
  const { bugs: matches, cosines } = wordMatchesOf(query);
  const cohort: Cohort = { bugs: [], weights: [] };
  for (let n = 0; n < matches.length && cohort.bugs.length < MOST_LOOSE; n++) {
    if (matches[n] >= query.filed) continue;
    cohort.bugs.push(matches[n]);
    cohort.weights.push(3 * cosines[matches[n]]);
  }
  return cohort;
}

const COHORTS = {
  all: latest('all', 400),
  product: latest('product', 150),
  component: latest('component', 500),
  componentLately: latest('component', 25),
  reporter: latest('reporter', 60),
  reporterInComponent: latest('reporterInComponent', 20),
  tag: latest('tag', 80),
  form: latest('form', 150),
  severity: latest('severity', 150),
  similar,
  similarLoosely: looselySimilar,
  closest: (query: Query): Cohort => ({ bugs: similar(query).bugs.slice(0, 10), weights: similar(query).weights }),
  similarLately: (query: Query) =>
    mostSimilar(query, 15, (bug) => RECENCY[daysBetween(query.facts.filedAt[bug], query.time)]),
  similarInComponent(query: Query): Cohort {
    const [{ ofBug }, own] = [query.facts.groups.component, query.groups.component];
    return mostSimilar(query, 20, (bug) => Number(own >= 0 && ofBug[bug] === own));
  },
  similarMoved(query: Query): Cohort {
    const firstMoves = firstMovesOf(query.past);
    return firstMoves.length > 0
      ? mostSimilar(query, 20, (bug) => Number(firstMoves[bug] < query.time))
      : { bugs: [], weights: [] };
  },
};

export type CohortName = keyof typeof COHORTS;
export const COHORT_NAMES = Object.keys(COHORTS) as CohortName[];

const FINDERS = COHORT_NAMES.map((name) => once(COHORTS[name]));

/** In the order of `COHORT_NAMES`. */
export const cohortsOf = once((query: Query): Cohort[] => FINDERS.map((find) => find(query)));
export const cohortOf = (query: Query, name: CohortName): Cohort => FINDERS[COHORT_NAMES.indexOf(name)](query);
