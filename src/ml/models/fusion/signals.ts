import type { Deed, Scope } from './ledger';

/** The kinds of evidence, as the accuracy study tells them apart. */
export type Kind = 'words' | 'similar' | 'tag' | 'references' | 'component' | 'reporter' | 'activity' | 'context';

/** A tally of deeds on the bugs in one of the report's groups, with old deeds fading. */
export interface GroupSignal {
  scope: Scope;
  deed: Deed;
  /** In days. */
  halfLife: number;
  kind: Kind;
}

const KIND_OF_SCOPE: Record<Scope, Kind> = {
  all: 'activity',
  product: 'component',
  component: 'component',
  reporter: 'reporter',
  reporterInComponent: 'reporter',
  tag: 'tag',
};

function tallies(scope: Scope, deed: Deed, halfLives: number[]): GroupSignal[] {
  return halfLives.map((halfLife) => ({ scope, deed, halfLife, kind: KIND_OF_SCOPE[scope] }));
}

export const GROUP_SIGNALS: GroupSignal[] = [
  tallies('all', 'fix', [20]),
  tallies('all', 'handover', [7, 60]),
  tallies('all', 'comment', [5]),
  tallies('all', 'report', [20]),
  tallies('product', 'fix', [14, 120]),
  tallies('product', 'comment', [20]),
  tallies('product', 'hold', [60]),
  tallies('component', 'fix', [10, 60, 500]),
  tallies('component', 'handover', [20, 180]),
  tallies('component', 'comment', [7, 90]),
  tallies('component', 'report', [60]),
  tallies('component', 'hold', [120]),
  tallies('reporter', 'handover', [10, 90, 700]),
  tallies('reporter', 'comment', [3, 30, 360]),
  tallies('reporter', 'hold', [120]),
  tallies('reporterInComponent', 'handover', [20, 360]),
  tallies('reporterInComponent', 'comment', [60]),
  tallies('tag', 'fix', [30, 360]),
  tallies('tag', 'comment', [20, 240]),
  tallies('tag', 'report', [120]),
  tallies('tag', 'hold', [240]),
].flat();

/** The most similar earlier bugs, favouring newer ones, vote for those who did something to them. */
export interface Jury {
  deeds: Deed[];
  size: number;
  halfLife: number;
}

export const JURIES: Jury[] = [
  { deeds: ['fix'], size: 20, halfLife: 480 },
  { deeds: ['fix'], size: 8, halfLife: 60 },
  { deeds: ['fix'], size: 30, halfLife: 10_000 },
  { deeds: ['comment', 'report', 'hold'], size: 30, halfLife: 1400 },
  { deeds: ['comment', 'report'], size: 10, halfLife: 40 },
];

export const JURY_SIGNALS = JURIES.flatMap(({ deeds, halfLife }, jury) =>
  deeds.map((deed) => ({ jury, deed, halfLife })),
);

/** Every signal is a tally by person: the groups' first, then the juries'. */
export const SIGNALS: { name: string; kind: Kind; deed: Deed }[] = [
  ...GROUP_SIGNALS.map(({ scope, deed, halfLife, kind }) => ({ name: `${scope}.${deed}.${halfLife}`, kind, deed })),
  ...JURY_SIGNALS.map(({ deed, halfLife }) => ({
    name: `similar.${deed}.${halfLife}`,
    kind: 'similar' as const,
    deed,
  })),
];
