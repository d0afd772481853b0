import { addTo, getOrCreate, sum } from '../../shared/collections';
import { componentKey, type History, isFixed, type Report } from '../../shared/history';
import { NO_REASONS } from '../../shared/ranking';
import { DAY } from '../../shared/time';
import type { Model, Ranker } from '../model';

const HALF_LIFE = 90 * DAY;
/** Each scope leaves this many fixes' worth of belief to the next wider one. */
const DOUBT = 1;

const SCOPES: { label: string; keyOf(report: Report): string }[] = [
  { label: 'Fixes in this component', keyOf: componentKey },
  { label: 'Fixes in this product', keyOf: (report) => report.product },
  { label: 'Fixes anywhere', keyOf: () => '' },
];

function createRanker({ bugs, now }: History): Ranker {
  const tables = SCOPES.map(() => new Map<string, Map<string, number>>());
  for (const bug of bugs.filter(isFixed)) {
    const weight = 0.5 ** (Math.max(0, now - bug.closedAt) / HALF_LIFE);
    SCOPES.forEach(({ keyOf }, scope) => {
      const fixes = getOrCreate(tables[scope], keyOf(bug), () => new Map());
      for (const login of [bug.fixer, ...bug.coFixers]) addTo(fixes, login, weight);
    });
  }
  const fixers = [...(tables.at(-1)?.get('')?.keys() ?? [])];

  /** Gives the probability that a person draws from each scope. What is left is "someone else". */
  function sharesFor(report: Report): (login: string) => number[] {
    let belief = 1;
    const scopes = SCOPES.map(({ keyOf }, scope) => {
      const fixes = tables[scope].get(keyOf(report)) ?? new Map<string, number>();
      const perFix = belief / (sum(fixes.values()) + DOUBT);
      belief = perFix * DOUBT;
      return { fixes, perFix };
    });
    return (login) => scopes.map(({ fixes, perFix }) => (fixes.get(login) ?? 0) * perFix);
  }

  return {
    rank: async (reports) =>
      reports.map(sharesFor).map((sharesOf) => fixers.map((login) => ({ login, probability: sum(sharesOf(login)) }))),
    explain: async (report, logins) =>
      logins.map(sharesFor(report)).map((shares, n) => ({
        ...NO_REASONS,
        login: logins[n],
        parts: shares.map((weight, scope) => ({ label: SCOPES[scope].label, weight })),
      })),
  };
}

/** Whoever fixed most in the component lately. It is read straight from the history. */
export const model: Model = {
  train: async ({ bugs }) => ({
    data: { settings: null, arrays: {} },
    examples: bugs.filter(isFixed).length,
    loop: { epochs: 0, seconds: 0, losses: [] },
    cost: { parameters: 0, flops: 0 },
  }),
  load: async ({ history }) => createRanker(history),
};
