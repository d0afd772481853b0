// Evidence on any property that a bug comes to have, such as a component or a label: how common it is
// in each cohort, and what a classifier makes of the report's words.
import { addTo, getOrCreate, sum } from '../../../shared/collections';
import type { PastBug } from '../../../shared/history';
import type { Reason } from '../../../shared/ranking';
import { Best } from '../../search';
import type { Heatmap, Shares } from '../heatmap';
import { once, type Past, type Query } from '../query';
import { WordModel } from '../words/word-model';
import { COHORT_NAMES, type CohortName, cohortOf, cohortsOf } from './cohorts';

export interface Labelling {
  name: string;
  /** The classes that the bug has had, each from a time on; oldest first. Before the first, nothing is known. */
  statesOf(bug: PastBug): { at: number; classes: string[] }[];
  /** The classifier learns from a bug only once it is this old, when its first state has had time to be corrected. */
  settlesIn: number;
  learningRate: number;
}

/** A cohort's share is smoothed towards the base rate by this many bugs. */
const SMOOTHING = 2;
const COHORT_COUNT = COHORT_NAMES.length;
const OTHER_COHORTS = COHORT_NAMES.slice(1);
const logit = (chance: number): number => Math.log(chance / (1 - chance));

/** The base rate's log-odds, the classifier's score, and each other cohort's log-odds ratio to the base rate. */
export const LIFT_FEATURES = ['base', 'words', ...OTHER_COHORTS];
export const CLASS_FEATURES = [...LIFT_FEATURES, ...OTHER_COHORTS.map((name) => `${name}.share`)];

/** One report's tallies of each class in each cohort. */
class Votes {
  constructor(
    readonly names: string[],
    private readonly ids: Map<string, number>,
    private readonly counts: Float32Array,
    private readonly totals: Float64Array,
    private readonly wordScore: (id: number) => number,
  ) {}

  /** Adds the class's `LIFT_FEATURES`, or all its `CLASS_FEATURES`, to a row. */
  describe(row: number[], name: string, withShares = true): void {
    const { counts, totals } = this;
    const id = this.ids.get(name) ?? this.names.length;
    const start = id * COHORT_COUNT;
    const base = (counts[start] + 0.3) / (totals[0] + 1);
    const baseLogit = logit(base);
    row.push(baseLogit, id < this.names.length ? this.wordScore(id) : 0);
    for (let n = 1; n < COHORT_COUNT; n++)
      row.push(
        totals[n] > 0 ? logit((counts[start + n] + SMOOTHING * base) / (totals[n] + SMOOTHING + 1e-3)) - baseLogit : 0,
      );
    if (withShares) for (let n = 1; n < COHORT_COUNT; n++) row.push(counts[start + n] / (totals[n] + 0.5));
  }

  /** The classes with the most votes, every cohort counting alike. */
  leaders(count: number): string[] {
    const { counts, totals, names } = this;
    const best = new Best(count);
    for (let id = 0; id < names.length; id++) {
      let score = 0;
      for (let n = 0; n < COHORT_COUNT; n++) score += counts[id * COHORT_COUNT + n] / (totals[n] + 0.5);
      best.offer(id, score);
    }
    return best.items.map((id) => names[id] ?? '');
  }
}

export class ClassEvidence {
  constructor(readonly labelling: Labelling) {}

  readonly indexOf = once(({ corpus, stored }: Past) => {
    const { statesOf, settlesIn, learningRate } = this.labelling;
    const ids = new Map<string, number>();
    const states = corpus.bugs.map((bug) =>
      statesOf(bug).map(({ at, classes }) => ({
        at,
        classes: classes.map((name) => getOrCreate(ids, name, () => ids.size)),
      })),
    );
    // To the classifier, having no class is a class of its own.
    const none = ids.size > 0 ? [ids.size] : [];
    const events = states.flatMap((own, bug) =>
      own.flatMap((state, n) => {
        const at = Math.max(state.at, corpus.bugs[bug].filedAt + settlesIn);
        return own[n + 1]?.at <= at
          ? []
          : (state.classes.length > 0 ? state.classes : none).map((person) => ({ bug, person, at }));
      }),
    );
    // Nearly every look-up finds the last state, so that is kept where it is quick to reach.
    const lastTimes = Float64Array.from(states, (own) => own.at(-1)?.at ?? Number.NEGATIVE_INFINITY);
    const lastClasses = states.map((own) => own.at(-1)?.classes ?? null);
    const classesAt = (bug: number, time: number): number[] | null => {
      if (lastTimes[bug] < time) return lastClasses[bug];
      const own = states[bug];
      for (let n = own.length - 1; n >= 0; n--) if (own[n].at < time) return own[n].classes;
      return null;
    };
    const names = [...ids.keys()];
    const words = new WordModel(
      events,
      corpus.index,
      { learningRate, nameOf: (id) => names[id] ?? '' },
      stored?.words[this.labelling.name],
    );
    return { ids, names, classesAt, words };
  });

  readonly votesOf = once((query: Query): Votes => {
    const { ids, names, classesAt, words } = this.indexOf(query.past);
    const { time } = query;
    // The last row stands for any class that no bug has.
    const counts = new Float32Array((names.length + 1) * COHORT_COUNT);
    const totals = new Float64Array(COHORT_COUNT);
    if (names.length > 0) {
      cohortsOf(query).forEach(({ bugs, weights }, cohort) => {
        for (let n = 0; n < bugs.length; n++) {
          const classes = classesAt(bugs[n], time);
          if (!classes) continue;
          totals[cohort] += weights[n];
          for (let c = 0; c < classes.length; c++) counts[classes[c] * COHORT_COUNT + cohort] += weights[n];
        }
      });
    }
    words.advanceTo(time);
    return new Votes(names, ids, counts, totals, words.score(query.vector, time));
  });

  /** A reason from the first of a cohort's bugs, if any of them has the class. `say` is given "3 of the 10", and whether the verb is singular. */
  reason(
    query: Query,
    name: string,
    cohort: CohortName,
    size: number,
    say: (some: string, isOne: boolean) => string,
  ): Reason[] {
    const { ids, classesAt } = this.indexOf(query.past);
    const known = cohortOf(query, cohort)
      .bugs.filter((bug) => classesAt(bug, query.time))
      .slice(0, size);
    const having = known.filter((bug) => classesAt(bug, query.time)?.includes(ids.get(name) ?? -1));
    if (having.length === 0 || known.length < 2) return [];
    return [
      {
        text: say(`${having.length} of the ${known.length}`, having.length === 1),
        bugs: having.map((bug) => query.log.bugs[bug].id),
      },
    ];
  }

  /** Traces the classifier's and the similar bugs' parts in a class's score to the report's words. */
  heat(heatmap: Heatmap, name: string, partOf: (feature: string) => number): Shares[] {
    const { query } = heatmap;
    const { ids, classesAt, words } = this.indexOf(query.past);
    const id = ids.get(name) ?? -1;
    const pull = new Map<number, number>();
    const similar = cohortOf(query, 'similar').bugs.filter((bug) => classesAt(bug, query.time));
    const hasIt = similar.map((bug) => Number(classesAt(bug, query.time)?.includes(id)));
    // A word counts by how much commoner it is in the similar bugs that have the class than in them all.
    const usual = sum(hasIt) / (hasIt.length + 1);
    for (const [place, bug] of similar.entries()) {
      const { terms, weights } = query.past.corpus.index.vectorAt(bug);
      for (const [n, term] of terms.entries()) addTo(pull, term, weights[n] * (hasIt[place] - usual));
    }
    const ofSimilar = CLASS_FEATURES.filter((feature) => /^(similar|closest)/.test(feature));
    const part = sum(ofSimilar.map(partOf));
    return [
      heatmap.ofTerms((term) => words.weightOf(term, id, query.time)),
      heatmap.scaled(
        heatmap.ofTerms((term) => Math.max(0, pull.get(term) ?? 0)),
        Math.max(0, part),
      ),
    ];
  }
}
