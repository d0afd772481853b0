import { getOrCreate } from '../../../shared/collections';
import { DAY } from '../../../shared/time';
import { countBelow } from '../../search';
import { type Dossier, lastBefore } from './evidence';
import type { Deed, Scope } from './ledger';
import { LEXICONS } from './lexicons';
import type { ReferenceKind } from './references';
import { type Kind, SIGNALS } from './signals';

/** One number about a candidate. `of` does the work that all candidates share, once. */
export interface Feature {
  name: string;
  kind: Kind;
  /** For a word model's score: which one. */
  lexicon?: number;
  of(dossier: Dossier): (person: number) => number;
}

const SHARE_FLOOR = 0.04;
const LONGEST_IDLE_DAYS = 1500;

/** The logarithm of the person's share of a signal. Most are zero, which is worth not computing. */
const shares = SIGNALS.map(
  ({ name, kind }, signal): Feature => ({
    name,
    kind,
    of:
      ({ tally, reporter }) =>
      (person) => {
        const row = tally.rowOf(person);
        const amount = tally.amounts[row + signal];
        return amount === 0
          ? 0
          : Math.log(1 + amount / (tally.totals[signal] + (person === reporter ? amount : 0) + 0.25) / SHARE_FLOOR);
      },
  }),
);

const amounts = SIGNALS.flatMap(({ name, kind }, signal): Feature | [] =>
  kind !== 'similar' && !/^(component\.fix\.60|reporter\.handover\.90|tag\.fix\.360|reporter\.comment\.30)$/.test(name)
    ? []
    : {
        name: `${name}.amount`,
        kind,
        of:
          ({ tally }) =>
          (person) => {
            const row = tally.rowOf(person);
            return Math.log(1 + tally.amounts[row + signal]);
          },
      },
);

const words = LEXICONS.flatMap(({ name, classOf }, lexicon): Feature[] => {
  const scoreIn =
    ({ wordScores, reporter }: Dossier) =>
    (person: number): number =>
      wordScores[lexicon](classOf(person, reporter));
  const leadIn = (dossier: Dossier): ((person: number) => number) => {
    const scoreOf = scoreIn(dossier);
    const best = Math.max(0, ...dossier.candidates.map(scoreOf));
    return (person) => scoreOf(person) - best;
  };
  return [
    { name: `words.${name}`, kind: 'words', lexicon, of: scoreIn },
    { name: `words.${name}.lead`, kind: 'words', lexicon, of: leadIn },
  ];
});

const references = (['named', 'addressed', 'citedFixer', 'citedVoice'] satisfies ReferenceKind[]).map(
  (name): Feature => ({
    name,
    kind: 'references',
    of(dossier) {
      const people = new Set(dossier.references.filter(({ kind }) => kind === name).map(({ person }) => person));
      return (person) => Number(people.has(person));
    },
  }),
);

const ties = (['discussed', 'helped'] as const).map(
  (name): Feature => ({
    name,
    kind: 'reporter',
    of: (dossier) => (person) => Math.log(1 + (dossier.ties[name].get(person) ?? 0)),
  }),
);

function idleness(deed: Deed): Feature {
  return {
    name: `idle.${deed}`,
    kind: 'activity',
    of:
      ({ ledger, time }) =>
      (person) =>
        Math.log(1 + Math.min(LONGEST_IDLE_DAYS, (time - lastBefore(ledger.timeline(person, deed), time)) / DAY)),
  };
}

function deedsWithin(deed: Deed, days: number): Feature {
  return {
    name: `count.${deed}.${days}`,
    kind: 'activity',
    of:
      ({ ledger, time }) =>
      (person) => {
        const { times } = ledger.timeline(person, deed);
        return Math.log(1 + countBelow(times, time) - countBelow(times, time - days * DAY));
      },
  };
}

const activity: Feature[] = [
  ...(['fix', 'handover', 'comment', 'report'] as const).flatMap((deed) => [
    idleness(deed),
    deedsWithin(deed, 30),
    deedsWithin(deed, 365),
  ]),
  deedsWithin('hold', 180),
  {
    name: 'tenure',
    kind: 'activity',
    of:
      ({ ledger, time }) =>
      (person) =>
        Math.log(1 + Math.max(0, time - (ledger.timeline(person, 'fix').times[0] ?? time)) / DAY),
  },
];

/** The same for every candidate: it tells the ranker which evidence to trust for this report. */
function context(name: string, valueFor: (dossier: Dossier) => number): Feature {
  return {
    name,
    kind: 'context',
    of(dossier) {
      const value = valueFor(dossier);
      return () => value;
    },
  };
}

/** The log-odds that a recent fix in the report's group was by its own reporter. */
function selfFixOdds(scope: Scope, memory: number): Feature {
  return context(`selfFix.${scope}.${memory}`, ({ ledger, report, time }) => {
    const { bugs, people, times } = ledger.streamsIn(scope, report)('fix');
    const fixes = [0.5, 0.1];
    for (let n = countBelow(times, time) - 1, weight = 1; n >= 0 && weight > 0.03; n--, weight *= 1 - 1 / memory) {
      fixes[Number(people[n] === ledger.reporters[bugs[n]])] += weight;
    }
    return Math.log(fixes[1] / fixes[0]);
  });
}

function weightOf(name: string): Feature {
  const signal = SIGNALS.findIndex((each) => each.name === name);
  return context(`${name}.total`, ({ tally }) => Math.log(1 + tally.totals[signal]));
}

const contexts: Feature[] = [
  context('staleness', ({ report, time }) => Math.log(1 + Math.max(0, (report.filedAt ?? time) - time) / DAY)),
  context('length', ({ report }) => Math.log(20 + report.description.length)),
  selfFixOdds('reporter', 4),
  selfFixOdds('reporter', 30),
  selfFixOdds('reporterInComponent', 10),
  selfFixOdds('component', 30),
  ...['component.fix.60', 'reporter.handover.90', 'tag.fix.360', 'similar.fix.480'].map(weightOf),
];

export const FEATURES: Feature[] = [...shares, ...amounts, ...words, ...references, ...ties, ...activity, ...contexts];

const FIRST_ACTIVITY = FEATURES.indexOf(activity[0]);

/** One row of features for each person. */
export function featureRows(dossier: Dossier, people: number[]): Float32Array {
  const rows = new Float32Array(people.length * FEATURES.length);
  for (let feature = 0; feature < FEATURES.length; feature++) {
    if (feature === FIRST_ACTIVITY) feature += activity.length;
    const valueFor = FEATURES[feature].of(dossier);
    for (let n = 0; n < people.length; n++) rows[n * FEATURES.length + feature] = valueFor(people[n]);
  }
  people.forEach((person, n) => {
    const values = getOrCreate(dossier.activity, person, () => activity.map((feature) => feature.of(dossier)(person)));
    for (let feature = 0; feature < values.length; feature++)
      rows[n * FEATURES.length + FIRST_ACTIVITY + feature] = values[feature];
  });
  return rows;
}
