// Online linear classifiers from a report's words to a person.
import { sum } from '../../../shared/collections';
import type { Events } from '../past/events';
import type { Facts } from '../past/facts';
import { once, type Past, type Query } from '../query';
import { WordModel } from '../words/word-model';
import type { Source } from './source';

interface Classifier {
  name: string;
  learningRate: number;
  warmUp?: number;
  eventsIn(facts: Facts): Events;
  /** The class for a person; -1 if it has nothing to say of them. */
  classOf(person: number, reporter: number): number;
}

const asThemselves = (person: number): number => person;

const CLASSIFIERS: Classifier[] = [
  { name: 'words.fixes', learningRate: 3, eventsIn: ({ acts }) => acts.fix, classOf: asThemselves },
  { name: 'words.interest', learningRate: 2, warmUp: 3, eventsIn: ({ acts }) => acts.interest, classOf: asThemselves },
  {
    // A note to oneself is worded differently from a report to someone else.
    name: 'words.ownTask',
    learningRate: 0.5,
    eventsIn: ({ acts: { fix }, reporters }) => ({
      ...fix,
      values: fix.values.map((person, n) => Number(person === reporters[fix.bugs[n]])),
    }),
    classOf: (person, reporter) => (person === reporter ? 1 : -1),
  },
];

export const wordModelsOf = once(({ facts, indexes, storedWords }: Past) =>
  CLASSIFIERS.map((classifier): [name: string, model: WordModel] => [
    classifier.name,
    new WordModel(classifier.eventsIn(facts), indexes.words, classifier, storedWords[classifier.name]),
  ]),
);

const scoresOf = once(({ past, vector, time, reporter }: Query) =>
  wordModelsOf(past).map(([, model], n) => {
    const scoreOf = model.score(vector, time);
    return (person: number): number => scoreOf(CLASSIFIERS[n].classOf(person, reporter));
  }),
);

export const words: Source = {
  features: CLASSIFIERS.map(({ name }, n) => ({
    names: [name, `${name}.lead`],
    kind: 'words',
    of(query, candidates) {
      const scoreOf = scoresOf(query)[n];
      const best = Math.max(0, ...candidates.map(scoreOf));
      return (person) => {
        const score = scoreOf(person);
        return [score, score - best];
      };
    },
  })),
  heat({ past, time, reporter }, { person, rivals, slopeOf }, heatmap) {
    if (rivals.length === 0) return new Map();
    const models = wordModelsOf(past).map(([, model]) => model);
    const slopes = CLASSIFIERS.map(({ name }) => slopeOf(name) + slopeOf(`${name}.lead`));
    const weightFor = (term: number, who: number): number =>
      sum(CLASSIFIERS.map(({ classOf }, n) => slopes[n] * models[n].weightOf(term, classOf(who, reporter), time)));
    return heatmap.ofTerms(
      (term) => weightFor(term, person) - sum(rivals.map((rival) => weightFor(term, rival))) / rivals.length,
    );
  },
};
