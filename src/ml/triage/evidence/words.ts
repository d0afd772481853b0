// Online linear classifiers from a report's words to a person.
import { sum } from '../../../shared/collections';
import type { ActivityLog, Event } from '../activity-log';
import { once, type Past, type Query } from '../query';
import { WordModel } from '../words/word-model';
import type { Feature, Source } from './source';

interface Classifier {
  name: string;
  learningRate: number;
  warmUp?: number;
  eventsOf(log: ActivityLog, bug: number): Event[];
  /** The class for a person; -1 if it has nothing to say of them. */
  classOf(person: number, reporter: number): number;
}

const asThemselves = (person: number): number => person;

const CLASSIFIERS: Classifier[] = [
  { name: 'words.fixes', learningRate: 3, eventsOf: (log, bug) => log.eventsOf(bug, 'fix'), classOf: asThemselves },
  {
    name: 'words.interest',
    learningRate: 2,
    warmUp: 3,
    eventsOf: (log, bug) => [...log.eventsOf(bug, 'comment').slice(-3), ...log.eventsOf(bug, 'report')],
    classOf: asThemselves,
  },
  {
    // A note to oneself is worded differently from a report to someone else.
    name: 'words.ownTask',
    learningRate: 0.5,
    eventsOf: (log, bug) =>
      log.eventsOf(bug, 'fix').map((event) => ({ ...event, person: Number(event.person === log.reporters[bug]) })),
    classOf: (person, reporter) => (person === reporter ? 1 : -1),
  },
];

export const CLASSIFIER_NAMES = CLASSIFIERS.map(({ name }) => name);

export const wordModelsOf = once(({ corpus, log, stored }: Past) =>
  CLASSIFIERS.map(({ name, eventsOf, learningRate, warmUp, classOf }) => {
    const events = corpus.bugs.flatMap((_, bug) => eventsOf(log, bug));
    const nameOf = classOf === asThemselves ? (person: number) => log.logins[person] : String;
    return new WordModel(events, corpus.index, { learningRate, warmUp, nameOf }, stored?.words[name]);
  }),
);

const scoresOf = once(({ past, vector, time, reporter }: Query) => {
  for (const model of wordModelsOf(past)) model.advanceTo(time);
  return wordModelsOf(past).map((model, n) => {
    const scoreOf = model.score(vector, time);
    return (person: number): number => scoreOf(CLASSIFIERS[n].classOf(person, reporter));
  });
});

export const words: Source = {
  features: CLASSIFIERS.flatMap(({ name }, n): Feature[] => [
    { name, kind: 'words', of: (query) => scoresOf(query)[n] },
    {
      name: `${name}.lead`,
      kind: 'words',
      of(query, candidates) {
        const scoreOf = scoresOf(query)[n];
        const best = Math.max(0, ...candidates.map(scoreOf));
        return (person) => scoreOf(person) - best;
      },
    },
  ]),
  heat({ past, time, reporter }, { person, rivals, slopeOf }, heatmap) {
    if (rivals.length === 0) return new Map();
    const models = wordModelsOf(past);
    const slopes = CLASSIFIERS.map(({ name }) => slopeOf(name) + slopeOf(`${name}.lead`));
    const weightFor = (term: number, who: number): number =>
      sum(CLASSIFIERS.map(({ classOf }, n) => slopes[n] * models[n].weightOf(term, classOf(who, reporter), time)));
    return heatmap.ofTerms(
      (term) => weightFor(term, person) - sum(rivals.map((rival) => weightFor(term, rival))) / rivals.length,
    );
  },
};
