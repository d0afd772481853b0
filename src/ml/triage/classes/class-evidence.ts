// Evidence on any property that a bug comes to have, such as a component or a label: how common it is
// in each cohort, and what a classifier makes of the report's words.
import { addTo, mapValues, sum } from '../../../shared/collections';
import type { Reason } from '../../../shared/ranking';
import { Names, NONE } from '../../numbering';
import type { Heatmap, Shares } from '../heatmap';
import { LatestValues } from '../past/events';
import { LABELLINGS, type LabellingName } from '../past/labellings';
import { once, type Past, type Query } from '../query';
import { WordModel } from '../words/word-model';
import { type CohortName, cohortOf, cohortsOf } from './cohorts';
import { CLASS_FEATURES, COHORT_COUNT, Votes } from './votes';

export class ClassEvidence {
  constructor(private readonly name: LabellingName) {}

  readonly indexOf = once(({ facts, indexes, storedWords }: Past) => {
    const { names, sets, states, examples } = facts.classes[this.name];
    return {
      names: new Names(names),
      sets: sets.map((set) => (set ? set.split(',').map(Number) : [])),
      states: new LatestValues(states, facts.ids.length),
      words: new WordModel(examples, indexes.words, LABELLINGS[this.name], storedWords[this.name]),
    };
  });

  /** How many classes the history has. */
  countIn({ facts }: Past): number {
    return facts.classes[this.name].names.length;
  }

  /** Tells whether a bug had the class then; null if nothing was known. */
  testFor({ past, time }: Query, name: string): (bug: number) => boolean | null {
    const { names, sets, states } = this.indexOf(past);
    const [latest, id] = [states.at(time), names.find(name)];
    return (bug) => (latest[bug] === NONE ? null : sets[latest[bug]].includes(id));
  }

  readonly votesOf = once((query: Query): Votes => {
    const { names, sets, states, words } = this.indexOf(query.past);
    const counts = new Float32Array((names.list.length + 1) * COHORT_COUNT);
    const totals = new Float64Array(COHORT_COUNT);
    const latest = states.at(query.time);
    const cohorts = names.list.length > 0 ? cohortsOf(query) : [];
    for (let cohort = 0; cohort < cohorts.length; cohort++) {
      const { bugs, weights } = cohorts[cohort];
      let total = 0;
      for (let n = 0; n < bugs.length; n++) {
        const state = latest[bugs[n]];
        if (state === NONE) continue;
        total += weights[n];
        const classes = sets[state];
        for (let c = 0; c < classes.length; c++) counts[classes[c] * COHORT_COUNT + cohort] += weights[n];
      }
      totals[cohort] = total;
    }
    const scoreOf = words.score(query.vector, query.time);
    return new Votes(names, counts, totals, (id) => scoreOf(id + 1));
  });

  /** A reason from the first of a cohort's bugs, if any of them has the class. `say` is given "3 of the 10", and whether the verb is singular. */
  reason(
    query: Query,
    name: string,
    cohort: CohortName,
    size: number,
    say: (some: string, isOne: boolean) => string,
  ): Reason[] {
    const hasIt = this.testFor(query, name);
    const known = cohortOf(query, cohort)
      .bugs.filter((bug) => hasIt(bug) !== null)
      .slice(0, size);
    const having = known.filter(hasIt);
    if (having.length === 0 || known.length < 2) return [];
    return [
      {
        text: say(`${having.length} of the ${known.length}`, having.length === 1),
        bugs: having.map((bug) => query.facts.ids[bug]),
      },
    ];
  }

  /** Traces the classifier's and the similar bugs' parts in a class's score to the report's words. */
  heat(heatmap: Heatmap, name: string, partOf: (feature: string) => number): Shares[] {
    const { query } = heatmap;
    const { names, words } = this.indexOf(query.past);
    const hasIt = this.testFor(query, name);
    const pull = new Map<number, number>();
    const similar = cohortOf(query, 'similar').bugs.filter((bug) => hasIt(bug) !== null);
    // A word counts by how much commoner it is in the similar bugs that have the class than in them all.
    const usual = similar.filter(hasIt).length / (similar.length + 1);
    for (const bug of similar) {
      const { terms, weights } = query.past.indexes.words.vectorAt(bug);
      for (const [n, term] of terms.entries()) addTo(pull, term, weights[n] * (Number(hasIt(bug)) - usual));
    }
    const ofSimilar = CLASS_FEATURES.filter((feature) => /^(similar|closest)/.test(feature));
    const part = sum(ofSimilar.map(partOf));
    return [
      heatmap.ofTerms((term) => words.weightOf(term, names.find(name) + 1, query.time)),
      heatmap.scaled(
        heatmap.ofTerms((term) => Math.max(0, pull.get(term) ?? 0)),
        Math.max(0, part),
      ),
    ];
  }
}

export const CLASS_EVIDENCE = mapValues(LABELLINGS, (_, name) => new ClassEvidence(name));
