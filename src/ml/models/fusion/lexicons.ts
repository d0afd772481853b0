import type { Event, Ledger } from './ledger';

/** One question that a word model is trained on. */
export interface Lexicon {
  name: string;
  learningRate: number;
  /** A person's first few events are passed over. Most reporters come once, and would make up most of the weights. */
  warmUp?: number;
  eventsOf(ledger: Ledger, bug: number): Event[];
  /** The model's class for a person; -1 if it has nothing to say of them. */
  classOf(person: number, reporter: number): number;
}

const asThemselves = (person: number): number => person;

export const LEXICONS: Lexicon[] = [
  { name: 'fixes', learningRate: 3, eventsOf: (ledger, bug) => ledger.eventsOf(bug, 'fix'), classOf: asThemselves },
  {
    name: 'interest',
    learningRate: 2,
    warmUp: 3,
    eventsOf: (ledger, bug) => [...ledger.eventsOf(bug, 'comment').slice(-3), ...ledger.eventsOf(bug, 'report')],
    classOf: asThemselves,
  },
  {
    // A note to oneself is worded differently from a report to someone else.
    name: 'ownTask',
    learningRate: 0.5,
    eventsOf: (ledger, bug) =>
      ledger
        .eventsOf(bug, 'fix')
        .map((event) => ({ ...event, person: Number(event.person === ledger.reporters[bug]) })),
    classOf: (person, reporter) => (person === reporter ? 1 : -1),
  },
];
