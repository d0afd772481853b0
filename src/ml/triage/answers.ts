import type { Topic } from '../../shared/questions';
import type { Reason } from '../../shared/ranking';
import type { Place } from '../../shared/team';
import type { Fitted } from './fitted';
import type { Outlook } from './next-step';
import type { Query } from './query';
import type { Target } from './targets/target';
import { TARGETS, type TargetName } from './targets/targets';

type CandidateOf<Name extends TargetName> = (typeof TARGETS)[Name] extends Target<infer Candidate> ? Candidate : never;

export interface Ranked<Candidate> {
  candidate: Candidate;
  probability: number;
  reasons: Reason[];
}

/** One target's candidates, best first. The first `explained` of them get reasons. */
function rankedBy<Name extends TargetName>(
  { predictors }: Fitted,
  name: Name,
  query: Query,
  explained = 0,
): Ranked<CandidateOf<Name>>[] {
  const target = TARGETS[name] as Target as Target<CandidateOf<Name>>;
  const described = target.describe(query);
  return predictors[name]
    .chances(described, target.isExclusive)
    .map((probability, n) => ({ candidate: described.candidates[n], probability }))
    .sort((a, b) => b.probability - a.probability)
    .map((ranked, n) => ({
      ...ranked,
      reasons: n < explained ? (target.reasons?.(query, ranked.candidate) ?? []) : [],
    }));
}

export interface Answers {
  outlook: Outlook;
  fateReasons: Reason[];
  owners: Ranked<string>[];
  duplicates: Ranked<{ id: string; copies: string[] }>[];
  components: Ranked<Place>[];
  labels: Ranked<string>[];
  priorities: Ranked<string>[];
  lacks: Ranked<Topic>[];
}

const MOST_LISTED = 10;

export function answersTo(fitted: Fitted, query: Query, explain: boolean): Answers {
  const rank = <Name extends TargetName>(name: Name): Ranked<CandidateOf<Name>>[] =>
    rankedBy(fitted, name, query, explain ? MOST_LISTED : 0);
  const idOf = (bug: number): string => query.facts.ids[bug];
  const [[fixed], [byReporter], [owned]] = [rank('fixed'), rank('fixedByReporter'), rank('owned')];
  return {
    outlook: {
      fixed: fixed.probability,
      fixedByReporter: query.report.reporter ? Math.min(fixed.probability, byReporter.probability) : 0,
      owned: owned.probability,
    },
    fateReasons: fixed.reasons,
    owners: rank('owner').map(({ candidate, ...rest }) => ({ ...rest, candidate: query.log.logins[candidate] })),
    duplicates: rank('duplicate')
      .slice(0, MOST_LISTED)
      .map(({ candidate: { original, members }, ...rest }) => ({
        ...rest,
        candidate: { id: idOf(original), copies: members.filter((bug) => bug !== original).map(idOf) },
      })),
    components: rank('component').map(({ candidate, ...rest }) => {
      const [product, component] = candidate.split('\n');
      return { ...rest, candidate: { product, component } };
    }),
    labels: rank('labels'),
    priorities: rank('priority'),
    lacks: query.thread.some(({ asks }) => asks) ? [] : rank('lacks'),
  };
}
